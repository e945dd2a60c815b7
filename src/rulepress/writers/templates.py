"""Finding and rendering the Jinja templates of every output."""

import traceback
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from rulepress.diagnostics import Span, error
from rulepress.resources import TEMPLATES
from rulepress.writers.settings import Settings

# Braces belong to TeX and Typst, so their templates use other marks.
_TYPESETTER_MARKS: dict[str, Any] = {
    "block_start_string": "<%",
    "block_end_string": "%>",
    "variable_start_string": "<<",
    "variable_end_string": ">>",
    "comment_start_string": "<#",
    "comment_end_string": "#>",
}


@cache
def _environment(override: Path | None, typesetter: bool) -> jinja2.Environment:
    folders = [override, TEMPLATES] if override else [TEMPLATES]
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders, encoding="utf-8-sig"),
        autoescape=jinja2.select_autoescape(["html", "svg"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        **(_TYPESETTER_MARKS if typesetter else {}),
    )


def forget_templates() -> None:
    """Jinja notices an edit by itself, but not a new file that takes another's place."""
    _environment.cache_clear()


def template_path(name: str, settings: Settings) -> Path:
    """The file to use for `name`: the author's if there is one, or else the shipped one."""
    if settings.templates and (settings.templates / name).is_file():
        return settings.templates / name
    return TEMPLATES / name


def render(name: str, settings: Settings, /, **values: object) -> str:
    """Fill a template. Only .html and .svg templates escape their values by themselves."""
    environment = _environment(settings.templates, name.endswith((".tex", ".typ")))
    try:
        return environment.get_template(name).render(values)
    except (jinja2.TemplateError, UnicodeDecodeError) as failure:
        path = str(template_path(name, settings))
        frames = traceback.extract_tb(failure.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == path]
        raise error(
            f"this template cannot be filled: {failure}",
            Span(path, (lines[-1] or 0) if lines else 0),
            f"compare it with the shipped one, {TEMPLATES / name}",
        ) from None
