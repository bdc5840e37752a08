package feature

// Each feature is defined in a file of its own. They are installed in this order.
var features = []feature{
	// Checks that are woven into the program's code.
	annotations,
	contracts,
	guarding,
	numerics,

	// Surroundings.
	statecharts,
	users,

	// Values that stand for many.
	solving, symbols, showing, abstractions,

	// Listeners.
	sequences,
	covering,

	// Properties of endless executions.
	formulas, specification, livelocks,
}
