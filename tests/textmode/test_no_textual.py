"""Line mode starts quickly, and on any terminal, because it loads no screen."""

import subprocess
import sys

LINE_MODE = """
import sys
import dungeons_tui.seat.replay, dungeons_tui.textmode.guest
print(*sorted(sys.modules))
"""


def test_line_mode_hosted_too_loads_no_textual_and_no_ui():
    done = subprocess.run([sys.executable, "-c", LINE_MODE], capture_output=True, check=True)
    loaded = done.stdout.decode().split()
    assert "dungeons_tui.seat.hosted" in loaded
    assert not [one for one in loaded if one.startswith(("textual", "rich", "dungeons_tui.ui"))]
