-- A pandoc filter that sets the divs of markdown.py with the functions in templates/typst.

local function raw(format, ...) return pandoc.RawBlock("typst", format:format(...)) end
local function inline(format, ...) return pandoc.RawInline("typst", format:format(...)) end
local function text(words) return words and ("%q"):format(words) or "none" end
local function mark(id) return id ~= "" and ("[#metadata(none)<%s>]"):format(id) or "none" end

local function around(opening, content, closing)
  local blocks = pandoc.Blocks({ opening })
  blocks:extend(content)
  blocks:insert(raw(closing or "]"))
  return blocks
end

local function titles(div)
  local a = div.attributes
  return ("title: %s, subtitle: %s, mark: %s"):format(text(a.title), text(a.subtitle), mark(div.identifier))
end

local divs = {}

function divs.card(div) return around(raw("#card(%s)[", titles(div)), div.content) end

for _, role in ipairs({ "note", "tip", "warning" }) do
  divs[role] = function(div) return around(raw("#callout(%q, %s)[", role, titles(div)), div.content) end
end

function divs.example(div)
  local blocks = pandoc.Blocks({})
  for _, block in ipairs(div.content) do
    blocks:extend(block.t == "Para" and around(raw("#narration["), { block }) or block.content)
  end
  return around(raw("#example(%s)[", titles(div)), blocks)
end

function divs.band(div)
  local a = div.attributes
  if #div.content == 0 then return raw("#verdicts((%q, %q))", a.tone, a.label) end
  return around(raw("#band(%q, %q, label-width: 5em)[", a.tone, a.label), div.content)
end

function divs.beside(div)
  local panel = div.content:remove(1).content
  local opening = raw("#beside(%s, panel-width: 40%%)[", text(div.attributes.title))
  -- It stays one block until its example has told it from the narration.
  return pandoc.Div(around(opening, panel, "][") .. div.content .. { raw("]") })
end

function divs.definition(div)
  local term = ("[#%s#%q]"):format(mark(div.identifier), div.attributes.term)
  local words = pandoc.utils.blocks_to_inlines(div.content)
  return pandoc.Plain({ inline("#definition(%s, [", term) } .. words .. { inline("], none)") })
end

function divs.data(div)
  local a, grid = div.attributes, pandoc.utils.to_simple_table(div.content[1])
  local line, folds = pandoc.Inlines({}), tonumber(a.folds)
  local function cells(row)
    for column = 1, #grid.aligns do
      line:insert(inline("["))
      line:extend(row and row[column][1] and row[column][1].content or {})
      line:insert(inline("],"))
    end
  end
  local aligns = grid.aligns:map(function(side) return side:sub(6):lower() end)
  local caption = a.caption and ("[#%s#%q]"):format(mark(div.identifier), a.caption) or "none"
  line:insert(inline(
    '#data-table(widths: (%s,), aligns: (%s,), size: %s, padding: %s, folds: %d, keep: "whole", caption: %s, header: (',
    a.widths, table.concat(aligns, ", "), a.size, a.padding, folds, caption
  ))
  cells(grid.headers)
  line:insert(inline("), ("))
  local depth = math.ceil(#grid.rows / folds)
  for row = 1, depth do
    for fold = 0, folds - 1 do cells(grid.rows[row + fold * depth]) end
  end
  line:insert(inline("))"))
  return pandoc.Plain(line)
end

function divs.index(div)
  local entries = div.content[1].content:map(function(item)
    local targets = {}
    local term = item[1]:walk({ Link = function(link)
      table.insert(targets, ("%q,"):format(link.target:sub(2)))
      return {}
    end })
    return raw("#index-entry(%q, (%s))", pandoc.utils.stringify(term), table.concat(targets))
  end)
  return around(raw("#index(flowing(2)["), entries, "])")
end

local function chapters(document)
  local blocks, count = pandoc.Blocks({ raw(
    "#set list(marker: bullet-list().marker)\n"
    .. "#set enum(numbering: number-list().numbering)\n#show quote: it => quotation(it.body)"
  ) }), 0
  for _, block in ipairs(document.blocks) do
    if block.t == "Header" and block.level == 1 then
      local title, number = pandoc.utils.stringify(block), block.attributes.number
      blocks:insert(raw(
        "%s#chapter(title: %q, size: 2.6 * theme.size * theme.display-scale, anchor: %q, number: %q, "
        .. "kicker: %s, heads: (book.title, %q), place-in-book: %f, slack: 0)[",
        count > 0 and "]\n" or "", title, block.identifier, number,
        text(number ~= "" and "Chapter " .. number or nil), title, count % 12 / 12
      ))
      count = count + 1
    else
      blocks:insert(block)
    end
  end
  blocks:insert(raw("]"))
  return pandoc.Pandoc(blocks, document.meta)
end

return {
  {
    Link = function(link)
      if #link.content == 0 then return nil end
      local target = link.target:sub(2)
      local page = link.classes:includes("page")
      local opening = page and inline("#see(<%s>, with-page(%q)[", target, target) or inline("#see(<%s>, [", target)
      return { opening } .. link.content .. { inline("]);") }
    end,
    Span = function(span) return inline("#%s;", mark(span.identifier)) end,
  },
  { Div = function(div) return divs[div.classes[1]] and divs[div.classes[1]](div) end },
  { Pandoc = chapters },
}
