"""Checks or runs a Python solution, as `python FILE` would but for the import path.

The solution's folder comes last on that path, so a neighbour named `queue.py` hides nothing.
"""

import os
import sys


def main() -> None:
    mode, copy, *rest = sys.argv[1:]
    with open(copy, "rb") as file:  # noqa: PTH123 - importing pathlib would slow every run
        source = file.read()
    if mode == "check":
        try:
            compile(source, copy, "exec")
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            sys.excepthook(type(error), error.with_traceback(None), None)
            sys.exit(1)
        return
    original, packages, *arguments = rest
    sys.argv = [original, *arguments]
    sys.path += [path for path in packages.split(os.pathsep) if path and path not in sys.path]
    sys.path.append(original.rpartition(os.sep)[0])
    sys.setrecursionlimit(sys.getrecursionlimit() + 3)  # the frames beneath the solution
    module = sys.modules["__main__"] = type(sys)("__main__")
    vars(module).update(__file__=original, __builtins__=sys.modules["builtins"])
    try:
        exec(compile(source, original, "exec"), vars(module))
    except Exception as error:
        frames = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        sys.exit(1)


if __name__ == "__main__":
    main()
