"""Fails if files under src/ import each other in a circle, directly or through others."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

SRC = Path(__file__).resolve().parents[1] / "src"
USE = re.compile(r"^ *(?:pub\S* )?use ([\w\s:{},*]+);", re.MULTILINE)
ITEM = re.compile(r"^pub\S* (?:struct|enum|trait|fn|type|const) (\w+)", re.MULTILINE)
Module = tuple[str, ...]


def module_of(file: Path) -> Module:
    parts = file.relative_to(SRC).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib") else parts


def paths(text: str) -> Iterator[list[str]]:
    """Every path that the code names, with the braces of its `use` items multiplied out."""
    code = re.sub(r"//.*|pub\(in [^)]*\)", "", text.split("#[cfg(test)]")[0])
    for item in USE.findall(code):
        stack, piece = [""], ""
        for sign in re.findall(r"[{},]|[^{},]+", item + ","):
            if sign == "{":
                stack.append(stack[-1] + piece)
            elif sign in ",}" and piece:
                yield (stack[-1] + piece).split("::")
            if sign == "}":
                stack.pop()
            piece = "" if sign in "{}," else sign.split(" as ")[0].strip()
    for path in re.findall(r"\b(?:crate|super)(?:::\w+)+", USE.sub("", code)):
        yield path.split("::")


def target(path: list[str], own: Module, modules: set[Module]) -> Module | None:
    """The innermost module that a path leads through, unless it is another crate's."""
    if path[0] not in ("crate", "super", "self") and (*own, path[0]) not in modules:
        return None
    at = own
    for step in path:
        if step in ("crate", "super"):
            at = () if step == "crate" else at[:-1]
        elif (*at, step) in modules:
            at = (*at, step)
        elif step != "self":
            break
    return at


def main() -> None:
    files = {module_of(file): file for file in SRC.rglob("*.rs")}
    # lib.rs declares the core's folders inline, and re-exports their items. Each item stands for the file that has it.
    for module, file in list(files.items()):
        if len(module) > 1 and not (SRC / module[0] / "mod.rs").exists():
            files[module[:1]] = SRC / "lib.rs"
            for item in ITEM.findall(file.read_text()):
                files.setdefault((module[0], item), file)
    imports = {
        str(file.relative_to(SRC)): {
            str(files[found].relative_to(SRC))
            for path in paths(file.read_text())
            if (found := target(path, own, set(files))) is not None and files[found] not in (file, SRC / "lib.rs")
        }
        for own, file in files.items()
    }
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        sys.exit("a circle of imports: " + " -> ".join(reversed(error.args[1])))


if __name__ == "__main__":
    main()
