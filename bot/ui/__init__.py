"""Everything that knows Discord: messages, buttons, forms, options and error replies."""
