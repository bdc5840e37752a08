// Package spec reads the specification of an environment. It knows no classes.
package spec

import "github.com/alecthomas/participle/v2/lexer"

// Position is a place in a specification.
type Position = lexer.Position

// Environment is a whole specification.
type Environment struct {
	Setup   []*Action    `parser:"'environment' '{' ( 'setup' '{' ( @@ ';' )* '}'"`
	Named   []*Named     `parser:"| 'properties' '{' @@* '}'"`
	Threads []*Block     `parser:"| 'driver-assumptions' '{' @@* '}'"`
	Stubs   []*StubClass `parser:"| 'stub-assumptions' '{' @@* '}' )* '}'"`
}

// Named gives an action a name.
type Named struct {
	Pos    Position
	Name   string  `parser:"@Name '='"`
	Action *Action `parser:"@@ ';'"`
}

// Block is the threads of one notation.
type Block struct {
	Regular  []*RegularThread  `parser:"  're' '{' @@* '}'"`
	Temporal []*TemporalThread `parser:"| 'ltl' '{' @@* '}'"`
}

// Head names a thread and says how many copies run. Both are optional.
type Head struct {
	Pos    Position
	Copies string `parser:"@Number?"`
	Name   string `parser:"( (?= Name ':') @Name ':' )?"`
}

// RegularThread does what a regular expression allows.
type RegularThread struct {
	Head Head     `parser:"(?! '}') @@"`
	Body *Pattern `parser:"@@ '#'"`
}

// TemporalThread does what a formula allows. Package ltl gives its items a structure.
type TemporalThread struct {
	Head  Head           `parser:"(?! '}') @@"`
	Items []*FormulaItem `parser:"@@+ '#'"`
}

// FormulaItem is an operator, a parenthesis or an atom.
type FormulaItem struct {
	Pos      Position
	Operator string  `parser:"  @( Temporal | '[' ']' | '!' | '&' | '|' | '(' | ')' | 'X' | 'U' | 'V' | 'W' | 'G' | 'F' | 'true' | 'false' )"`
	Atom     *Action `parser:"| @@"`
}

// Pattern is a choice among sequences.
type Pattern struct {
	Ways []*Sequence `parser:"@@ ( '|' @@ )*"`
}

// Sequence may end with a semicolon, as a Java programmer's does.
type Sequence struct {
	Steps []*Repeat `parser:"@@ ( ';' @@? )*"`
}

// Repeat is an action or a group, and how often it is done.
type Repeat struct {
	Pos    Position
	Group  *Pattern `parser:"( '(' @@ ')'"`
	Action *Action  `parser:"| @@ )"`
	Suffix string   `parser:"( @( '*' | '+' | '?' )"`
	Least  string   `parser:"| '^' '{' @Number"`
	Most   string   `parser:"  ( ',' @Number )? '}' )?"`
}

// Action is a declaration, an assignment, a call or the name of another action.
type Action struct {
	Pos      Position
	Declared *Declaration `parser:"( (?= Name ( '.' Name )* ( '<' | ( '[' ']' )* (?! 'U' | 'V' | 'W') Name ) ) (?! 'new') @@"`
	Subject  *Value       `parser:"| @@ )"`
	Assigned *Value       `parser:"( '=' @@ )?"`
}

// Declaration introduces a variable.
type Declaration struct {
	Type *Type  `parser:"@@"`
	Name string `parser:"@Name"`
}

// Type is a Java type. Its type arguments are read and dropped.
type Type struct {
	Pos        Position
	Name       string   `parser:"@Name ( @'.' @Name )*"`
	Arguments  []*Type  `parser:"( '<>' | '<' @@ ( ',' @@ )* '>' )?"`
	Dimensions []string `parser:"( @'[' ']' )*"`
}

// Value is a literal, a new object or a name, and then any fields and calls.
type Value struct {
	Pos       Position
	Number    string      `parser:"( @( '-'? Number )"`
	String    string      `parser:"| @String"`
	Character string      `parser:"| @Character"`
	New       *Creation   `parser:"| 'new' @@"`
	First     *Selector   `parser:"| @@ )"`
	Rest      []*Selector `parser:"( '.' @@ )*"`
}

// Creation calls a constructor.
type Creation struct {
	Type      *Type    `parser:"@@"`
	Arguments []*Value `parser:"'(' ( @@ ( ',' @@ )* )? ')'"`
}

// Selector is a name, or a call.
type Selector struct {
	Pos       Position
	Name      string   `parser:"@Name"`
	Called    bool     `parser:"( @'('"`
	Arguments []*Value `parser:"  ( @@ ( ',' @@ )* )? ')' )?"`
}

// StubClass holds Java for some members of a stub.
type StubClass struct {
	Pos     Position
	Name    string        `parser:"@Name ( @'.' @Name )*"`
	Members []*StubMember `parser:"'{' @@* '}'"`
}

// StubMember is a field or a method. Only a method's name and parameters are understood.
type StubMember struct {
	Pos    Position
	Tokens []lexer.Token
	Words  []*Word `parser:"@@+"`
	Body   *Braces `parser:"( ';' | @@ ';'? )"`
	// Text is the whole member, as it was written.
	Text string
}

// Word is any token but a brace or a semicolon.
type Word struct {
	Pos  Position
	Text string `parser:"@~( '{' | '}' | ';' )"`
}

// Braces is a block of Java.
type Braces struct {
	Pos   Position
	Words []string  `parser:"'{' ( @~( '{' | '}' )"`
	Inner []*Braces `parser:"| @@ )* '}'"`
}
