"""Parses XML without loading or expanding entities."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml import EntitiesForbidden
from defusedxml.ElementTree import fromstring

from relspacy.errors import RelspacyError
from relspacy.formats.source import ReadOptions, Source


def parse_xml(source: Source, root_tag: str) -> Element:
    # An XML file names its own encoding, unless the user knows better.
    content = source.data if source.encoding == ReadOptions.encoding else source.text
    try:
        root = fromstring(content.lstrip())
    except EntitiesForbidden as error:
        raise RelspacyError(
            f"the XML declares an entity, {error.name!r}, which is unsafe"
        ) from None
    except (ParseError, ValueError, LookupError) as error:
        raise RelspacyError(f"not valid XML: {error}") from None
    if root.tag != root_tag:
        raise RelspacyError(f"expected the root element <{root_tag}>, got <{root.tag}>")
    return root
