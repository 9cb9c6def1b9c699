"""Entities, mentions and relations on a Doc."""

from relspacy.annotation.extensions import register_extensions

register_extensions()
