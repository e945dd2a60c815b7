"""Writing a game's new files: all of them or none, and never over another."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

import yaml

from rulepress.authoring.schemas import pointed
from rulepress.diagnostics import error


def write_new(folder: Path, files: Mapping[str, bytes]) -> None:
    for name in files:
        path = folder / name
        if path.exists() or path.is_symlink():
            raise error(f"`{path}` is already there", hint="name a new folder; nothing was written")
        for parent in Path(name).parents[:-1]:
            if (folder / parent).is_symlink():
                raise error(f"`{folder / parent}` is a link", hint="put the folder itself here")
    with ExitStack() as undo:
        for name, content in files.items():
            path = folder / name
            for parent in reversed(path.parents):
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            with path.open("xb") as file:
                undo.callback(path.unlink)
                file.write(pointed(name, content))
        undo.pop_all()


class _AsTyped(yaml.SafeDumper):
    def resolve(self, kind: type, value: object, implicit: object) -> str:
        """rulepress reads every scalar as text, so `1` and `No` need no quotes."""
        names = {yaml.ScalarNode: "str", yaml.SequenceNode: "seq", yaml.MappingNode: "map"}
        return f"tag:yaml.org,2002:{names[kind]}"


_AsTyped.add_representer(
    list, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, True)
)


def to_yaml(data: object) -> str:
    """Text, lists and mappings as YAML, with each list on one line."""
    return yaml.dump(data, None, _AsTyped, allow_unicode=True, sort_keys=False, width=2**30)
