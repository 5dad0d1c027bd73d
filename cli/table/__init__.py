"""The full-screen table: a scene, a story and a question, with keys and the mouse."""
