package jpf

import "github.com/sojourner-mc/sojourner/internal/verdict"

var raceListeners = []classRow{
	{name: ".listener.PreciseRaceDetector", role: listenerRole, kind: verdict.DataRace, install: installRaceDetector,
		note: "A data race in the program's own classes is a violation."},
}

var raceKeys = []keyRow{
	{name: "race.include", note: "Patterns of `pkg.Class.method`. A race counts only if both accesses are in such methods."},
	{name: "race.exclude", initial: "java.*,javax.*", note: "A race does not count if either access is in such a method."},
}

func installRaceDetector(t *translation) {
	selection := t.Selection("race")
	t.options.Races, t.options.RacesIn, t.options.RacesNotIn = true, selection.Include, selection.Exclude
}
