contents: Contents
chapter: Chapter
appendix: Appendix
credits: Credits
glossary: Glossary
index: Index
# The index files a title under the word after these.
articles: the, a, an
page: page
continued: continued
downloads: Downloads
previous: Previous
next: Next
start: Start
cover: Cover

search: Search
no_results: Nothing found
skip_to_text: Skip to the text
dark_pages: Dark pages
roll: Roll
link_here: Link to this
start_reading: Start reading
close: Close
back_to_text: Back to the text

quote_open: “
quote_close: ”
inner_quote_open: ‘
inner_quote_close: ’
and: and
or: or
not: not
# A gap in lower case, as in {input}, lowers a label; {Input} prints it as it is.
labelled: "{Label}: {value}"
percent: "{number}%"
decimal_mark: .
version: Version {number}

note: Note
tip: Tip
warning: Warning
important: Important
caution: Caution
example: Example
added: added

moves: Moves
tables: Tables
tracks: Tracks
examples: Examples
characters: Characters
options: Options
rulings: Rulings
rules: Rules

name: Name
result: Result
effect: Effect
track: Track
starts_at: Start
range: Range
meaning: Meaning
field: Field
holds: Holds
any_number: Any number
any_text: A few words
any_dice: Dice
each_of: One for each of {parts}.
empty: empty

change: "{amount} {Track}"
on_part: on {Part}
on_chosen: on the chosen {input}
no_effect: No effect
choose_one: "Choose one:"
roll_on: Roll on {table}
make_roll: "Roll: {roll}."
pick: pick {count}
free_move: Takes no turn
in_this_book: in this book
decided: "Ruling:"
why: "Why:"

turn: Turn {number}
step: Step {number}
at_start: At the start
at_end: At the end
then: Then
new_record: "New in {List}:"
always: Always
exactly_when: "{One} exactly when {Other}"
chance: Chance
chance_of: Chance of {test}
at_least: At least
average: Average
odds_of: Odds for {Roll}
other_results: Other
per_game: Per game
difference: Difference
study_method: "Averages of {games} simulated games each; ± is the 95% confidence interval."
