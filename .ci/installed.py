"""Installs the wheel and the archive of target/dist outside the checkout, and runs the README's examples with each."""

import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def only(pattern: str) -> Path:
    (path,) = (ROOT / "target" / "dist").glob(pattern)
    return path


def install_wheel(folder: Path) -> Path:
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    pip = [str(folder / "bin" / "pip"), "install", "--quiet", "--disable-pip-version-check", "--no-index"]
    subprocess.run([*pip, only("*.whl")], check=True)
    if len(list(folder.glob("lib/*/site-packages/tallygram-*.dist-info/licenses/LICENSE-*"))) != 2:
        sys.exit("the wheel lacks a licence")
    return folder / "bin"


def install_archive(folder: Path) -> Path:
    with tarfile.open(only("*.tar.gz")) as archive:
        archive.extractall(folder, filter="data")
    (unpacked,) = folder.iterdir()
    pages = [f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")]
    others = ["tallygram.1", "completions/tallygram.bash", "fixtures/show/rules.toml", "LICENSE-APACHE", "LICENSE-MIT"]
    for name in pages + others:
        if (unpacked / name).stat().st_size == 0:
            sys.exit(f"{name} is empty in the archive")
    return unpacked


def examples() -> list[tuple[str, str]]:
    """Each command of the README's `console` blocks, with what it must print."""
    blocks = re.findall(r"```console(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    steps = [step.partition("\n") for block in blocks for step in block.split("\n$ ")[1:]]
    return [(re.sub(r"cargo run .*?-- ", "tallygram ", command), shown.rstrip()) for command, _, shown in steps]


def check_libraries(program: Path) -> None:
    needed = re.findall(r"NEEDED +(\S+)", subprocess.check_output(["objdump", "-p", program], text=True))
    if others := [name for name in needed if not re.match(r"(libc|libm|libdl|libpthread|librt)\.so|ld-linux", name)]:
        sys.exit(f"the program needs more than the C library: {', '.join(others)}")


def main() -> None:
    if not examples():
        sys.exit("the README has no examples")
    for install in (install_wheel, install_archive):
        with tempfile.TemporaryDirectory() as temporary:
            folder = install(Path(temporary) / "installed")
            check_libraries(folder / "tallygram")
            shutil.copytree(ROOT / "fixtures", Path(temporary) / "fixtures")
            for command, shown in examples():
                shell = ["sh", "-c", f"exec 2>&1; {command}"]
                environment = {"PATH": f"{folder}:/usr/bin:/bin"}
                ran = subprocess.run(shell, cwd=temporary, env=environment, input="", capture_output=True, text=True)
                if ran.stdout.rstrip() != shown:
                    sys.exit(f"{install.__name__}: `{command}` printed\n{ran.stdout}\nin place of\n{shown}")
        print(f"{install.__name__}: the README's {len(examples())} examples hold")


if __name__ == "__main__":
    main()
