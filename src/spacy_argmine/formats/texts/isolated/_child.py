"""Print, as JSON lines, what a script's `extract` yields: the content, or one refusal."""

import json
import runpy
import sys
from contextlib import suppress

if __name__ == "__main__":
    script, megabytes, *arguments = sys.argv[1:]
    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (int(megabytes) << 20,) * 2)
    for item in runpy.run_path(script)["extract"](*arguments):
        sys.stdout.write(json.dumps(item) + "\n")
