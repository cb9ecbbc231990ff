"""Eyes Up, a typing tutor that notices when the learner looks at the keyboard."""
