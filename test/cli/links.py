"""Checks the manual under a folder: each link has its file and heading, and each page a link."""

import re
import sys
from pathlib import Path

root = Path(sys.argv[1]).resolve()
pages = [root / "README.md", *sorted(root.glob("docs/*.md"))]
unlinked = set(pages[1:])
faults = []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


for page in pages:
    for name, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        target = (page.parent / name).resolve() if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            faults.append(f"{page.name} has a dead link to {name}#{anchor}")
        if target != page:
            unlinked.discard(target)
faults += [f"nothing links to {page.name}" for page in sorted(unlinked)]
sys.exit("\n".join(faults) or None)
