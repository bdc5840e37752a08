// Package e2e tests the real binary on real JDKs: those in SOJOURNER_TEST_JDKS, a list of
// folders, or else the default one.
//
// A case is a Java file in testdata/cases/GROUP or examples, named after its main class.
// Its comments say what must happen:
//
//	// expect: verified | deadlock | assertion | exception CLASS | race FIELD | livelock | ltl
//	// expect: output    "sojourner run" prints and exits as "java -ea" does
//	// outcome: TEXT     repeated: the exact set of standard outputs
//	// args: 3 2         the program's arguments
//	// flags: --races    flags for "sojourner check"
//	// jdk: 21           the oldest JDK that compiles it
//	// jars: guava       /usr/share/java/NAME.jar on the class path
//
// The reports of the cases in testdata/cases/explained, and of the examples, are compared with
// those in e2e/testdata/reports; "go test ./e2e -run Reports -update" rewrites them.
//
// The scripts in e2e/testdata/scripts cover the command line.
//
// To keep the run short, the JDKs share the cases and scripts out, but for the cases of the language
// and the library, which differ most between them. With -every-jdk, each JDK runs them all.
package e2e
