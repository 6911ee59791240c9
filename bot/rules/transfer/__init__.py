"""Characters as files: our own export, and Pathbuilder's."""
