"""A tree or a graph in lines of text."""

from harness.model import Network

Neighbours = list[list[tuple[int, str]]]


def neighbours_in(network: Network) -> Neighbours:
    """For each vertex, those that it leads to, with the edge's label."""
    neighbours: Neighbours = [[] for _ in network.vertices]
    for tail, head, label in network.edges:
        neighbours[tail].append((head, label))
        if not network.directed and head != tail:
            neighbours[head].append((tail, label))
    return neighbours


def outline(network: Network) -> tuple[str, list[str]]:
    """A title, and a tree as it hangs from its first vertex, or a graph as each vertex's neighbours."""
    neighbours = neighbours_in(network)

    def named(vertex: int, label: str) -> str:
        return network.vertices[vertex] + (f" ({label})" if label else "")

    def below(vertex: int, parent: int, margin: str) -> list[str]:
        lines, children = [], sorted(pair for pair in neighbours[vertex] if pair[0] != parent)
        for number, (child, label) in enumerate(children, 1):
            branch, stem = ("└─ ", "   ") if number == len(children) else ("├─ ", "│  ")
            lines += [margin + branch + named(child, label), *below(child, vertex, margin + stem)]
        return lines

    if network.is_tree:
        return "tree", [network.vertices[0], *below(0, 0, "")]
    sign, lines = "→" if network.directed else "─", []
    for vertex, others in zip(network.vertices, neighbours, strict=True):
        lines.append(f"{vertex} {sign} {', '.join(named(*pair) for pair in others)}" if others else vertex)
    return "graph", lines
