"""The relation classifier, its learners and its feature sets."""
