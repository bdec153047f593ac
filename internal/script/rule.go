package script

// Rule names one reason for which a difference is forgiven, or for which equal words still block.
// Each stage keeps its rules in a list beside their functions, and compare.Rules joins the lists.
type Rule struct {
	// Name is in snake case. It is also the rule of what is set aside.
	Name string
	// Doc is one sentence for the manual.
	Doc string
	// Blocks is set on a rule that finds a change, and unset on one that explains a difference away.
	Blocks bool
}

// Fired counts how often each rule decided something, by its name.
type Fired map[string]int
