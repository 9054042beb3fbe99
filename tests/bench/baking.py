"""What a frame costs with 100 and with 100,000 placed sprites; art/baking.c measures it."""

import subprocess
import sys
from pathlib import Path

sys.exit(subprocess.run([Path(sys.argv[1]).resolve() / "bench-baking"], check=False).returncode)
