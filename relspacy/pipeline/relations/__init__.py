"""The relation classifier: its schema, training, decisions and explanations."""
