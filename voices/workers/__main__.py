"""Where every child begins: `python -m voices.workers PART`."""

import importlib
import os
import sys
import traceback
from typing import cast

from voices.messages import Health, Worker
from voices.workers.link import Link

if __name__ == "__main__":
    link, part = Link(), cast(Worker, sys.argv[1])
    try:
        importlib.import_module(f"voices.workers.{part}").work(link, link.setup)
    except Exception as error:
        traceback.print_exc()
        cause = f"{type(error).__name__}: {error}"
        link.send(Health(part, "failed", f"The {part} failed ({cause}), and is being started again."))
    finally:
        # An orderly exit can hang for ever on a device that has gone.
        os._exit(1)
