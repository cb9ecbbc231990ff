"""The table of commands. Each is loaded only when it runs."""

# name: (module:function under eyesup.cli, summary)
COMMANDS = {
    "practice": ("window:practice", "open the window straight on a lesson"),
    "lesson": ("lesson:lesson", "print the text that would be practised"),
    "score": ("attempts:score", "print the measures of each attempt in a log"),
    "import": ("imports:import_files", "take in a log, hand-in, roster, course or another tutor's export"),
    "export": ("attempts:export", "print a learner's attempt log"),
    "report": ("report:report", "report on a learner or a class"),
    "inspect": ("recordings:inspect", "describe a recording"),
    "calibrate glances": ("glances:calibrate", "fit a learner's glance detector from recordings"),
    "calibrate taps": ("taps:calibrate", "fit a learner's tap detector from recordings"),
    "detect glances": ("glances:detect", "print a verdict for each key of a recording"),
    "detect strokes": ("air:detect", "print the finger strokes in a Leap recording"),
    "detect taps": ("taps:detect", "print the groups of taps in a recording"),
    "detect pose": ("camera:detect", "print the head pose in images or videos"),
    "decode air": ("air:decode", "turn finger strokes into word candidates"),
    "decode head": ("head:decode", "turn head paths into word candidates"),
    "evaluate glances": ("glances:evaluate", "compare the eyewear paper's detector with ours"),
    "evaluate air": ("air:evaluate", "compare the air-typing paper's method with ours"),
    "evaluate head": ("head:evaluate", "compare the head-typing paper's method with ours"),
    "evaluate taps": ("taps:evaluate", "compare TapNet with an SVM"),
    "models": ("camera:models", "fetch the face models for the webcam"),
    "doctor": ("doctor:doctor", "say what is installed, which devices answer, and how to mend each gap"),
}
