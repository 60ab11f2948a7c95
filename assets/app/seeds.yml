# A few examples of each label, for the reviews of a budgeting app.
FEATURE: [dashboard, widget, search, notifications, charts, export, sync, bill reminders]

PROBLEM: [bug, glitch, crash, error, lag]

SUBJECTIVE: [great, helpful, reliable, intuitive, easy, slow, confusing, useless, clunky, annoying]
