package jpf

var contractListeners = []classRow{{
	name: ".aprop.listener.ContractVerifier", old: []string{".tools.ContractVerifier"}, role: listenerRole, support: needless,
	note: "Contracts are always checked. Invariants are checked around public methods only; see [contracts.md](contracts.md).",
}}
