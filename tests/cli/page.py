"""A report as a tree. Reading one also checks that it is well formed and self-contained."""

import base64
from html.parser import HTMLParser
from xml.etree import ElementTree

VOID = {"meta", "img"}
TAGS = VOID | set("""html head title style body header nav main footer h1 h2 h3 p a b strong span div pre code
                     table thead tbody tr th td dl dt dd figure svg rect""".split())
ATTRIBUTES = set("""lang charset name content http-equiv class id href data-line data-cost alt src
                    viewbox aria-hidden x y width height""".split())
SVG = "data:image/svg+xml;base64,"


class Node:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.children = tag, dict(attributes), []

    @property
    def text(self):
        return "".join(child if isinstance(child, str) else child.text for child in self.children)

    @property
    def classes(self):
        return self.attributes.get("class", "").split()

    def walk(self):
        for child in self.children:
            if isinstance(child, Node):
                yield child
                yield from child.walk()

    def all(self, name):
        """By "tag" or ".class"."""
        return [node for node in self.walk() if name == node.tag or name in [f".{c}" for c in node.classes]]

    def one(self, name):
        (node,) = self.all(name)
        return node

    def texts(self, name):
        return [node.text for node in self.all(name)]

    def rows(self):
        return [row.texts("th") + row.texts("td") for row in self.all("tr")]


class Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Node("", [])]

    def handle_starttag(self, tag, attributes):
        node = Node(tag, attributes)
        assert tag in TAGS and set(node.attributes) <= ATTRIBUTES, (tag, attributes)
        self.open[-1].children.append(node)
        if tag not in VOID:
            self.open.append(node)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag, tag

    def handle_data(self, text):
        self.open[-1].children.append(text)


def drawing(address):
    assert address.startswith(SVG), address[:80]
    svg = base64.b64decode(address[len(SVG):], validate=True)
    for element in ElementTree.fromstring(svg).iter():
        assert all(value.startswith(("#", "data:")) for key, value in element.items() if key.endswith("href"))
    return svg


def read_page(path):
    reader = Reader()
    reader.feed(path.read_bytes().decode("utf-8"))
    reader.close()
    (page,) = reader.open
    ids = [node.attributes["id"] for node in page.walk() if "id" in node.attributes]
    assert len(ids) == len(set(ids))
    for link in page.all("a"):
        assert link.attributes["href"] in {f"#{name}" for name in ids}, link.attributes
    for image in page.all("img"):
        drawing(image.attributes["src"])
    assert "url(" not in page.one("style").text and "@import" not in page.one("style").text
    return page
