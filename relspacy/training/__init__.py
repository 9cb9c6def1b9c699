"""Training whole pipelines."""

from relspacy.training.pipelines import train, train_on_records

__all__ = ["train", "train_on_records"]
