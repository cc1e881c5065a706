"""The HTML elements that a statement may use, by how they are written."""


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


INLINE = names(
    """a abbr b bdi big cite code del em i ins kbd mark q rp rt ruby s samp small span strike strong
    sub sup tt u var"""
)
BLOCK = names(
    "blockquote center details div dl figcaption figure h1 h2 h3 h4 h5 h6 ol p pre summary table ul"
)
# Elements that need no end tag, each with the parents within which it means something.
PARENTS = {
    "li": names("ol ul"),
    **dict.fromkeys(names("dd dt"), names("dl")),
    **dict.fromkeys(names("caption col colgroup tbody td tfoot th thead tr"), names("table")),
}
EMPTY = names("br hr img wbr")
MATH = names(
    """math menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot
    mrow mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover semantics
    annotation"""
)
SHOWN = INLINE | BLOCK | EMPTY | MATH | frozenset(PARENTS)
# Of these, only the content is kept.
STYLING = names("font nobr o:p")
PAGE_PARTS = names("article aside body footer header html main nav picture section")
# Of these, nothing is kept.
HIDDEN = names("head script style")
HIDDEN_EMPTY = names("link meta source")
# What is within these is not searched for formulas.
CODE = names("code kbd pre samp tt")
KNOWN = SHOWN | STYLING | PAGE_PARTS | HIDDEN | HIDDEN_EMPTY
