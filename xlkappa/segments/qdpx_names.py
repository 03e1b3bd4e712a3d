"""What a project calls its users, documents and codes, and which domain each code is in."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from xlkappa.cells.labels import read_label, tidy
from xlkappa.segments.code_names import SEPARATOR, code_name

_LONGEST_PATH = 500  # or deep nesting would cost memory by the square


def guid(element: Element, attribute: str = "guid") -> str:
    return element.get(attribute, "").strip("{}").lower()


def name_of(element: Element) -> str:
    """As the same name would be read from a cell, so that options and tables of lengths match it."""
    text = element.get("name", "")
    label = read_label(text)
    return str(label) if isinstance(label, str | int | float) else tidy(text) or guid(element) or "?"


def told_apart(names: Iterable[str]) -> tuple[list[str], list[str]]:
    """The names with "(2)" after each repeat, and the names that were repeated."""
    names = list(names)
    taken, times, distinct = set(names), Counter[str](), []
    for name in names:
        unique = name
        times[name] += 1
        while times[name] > 1 and (unique := f"{name} ({times[name]})") in taken:
            times[name] += 1
        taken.add(unique)
        distinct.append(unique)
    return distinct, [name for name, n in times.items() if n > 1]


def cases_in(project: Element) -> set[str]:
    """Their GUIDs. NVivo lists them among the codes."""
    return set(map(guid, project.findall("Cases/Case")))


def codebook(project: Element) -> tuple[dict[str, str], list[str]]:
    """Each code's name as `domain::code`, by GUID; and the codes that several groups lay claim to.

    The domain is the code's top ancestor, or else the one code group that holds it.
    """
    groups = defaultdict(set)
    for group in (group for sets in project.iter("Sets") for group in sets):
        for member in group.findall("MemberCode"):
            groups[guid(member, "targetGUID")].add(name_of(group))
    cases = cases_in(project)
    names, contested = {}, []
    pending = [(code, "") for code in reversed(project.findall("CodeBook/Codes/Code"))]
    while pending:
        code, above = pending.pop()
        name, children = code_name(above + name_of(code)), code.findall("Code")
        if not children and SEPARATOR not in name and (claims := groups.get(guid(code))):
            if len(claims) == 1:
                name = f"{min(claims)}{SEPARATOR}{name}"
            else:
                contested.append(name)
        if guid(code) not in cases:
            names[guid(code)] = name
        # A top code that cannot be applied is only a folder to those of its codes that have codes themselves.
        is_folder = not above and code.get("isCodable") in ("false", "0")
        for child in reversed(children):
            heads_a_family = is_folder and child.find("Code") is not None
            pending.append((child, "" if heads_a_family else name[:_LONGEST_PATH] + SEPARATOR))
    return names, contested
