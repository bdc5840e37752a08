package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/classpath"
)

// exampleBuild is a copy of an example project, whose tool works offline from a copy of Debian's Maven repository.
type exampleBuild struct {
	*testing.T
	jdk    *classpath.JDK
	folder string
	env    []string
}

func (b exampleBuild) run(status int, pattern string, words ...string) {
	b.Helper()
	p := newProcess(b.T, b.jdk, words[0], words[1:]...)
	p.Dir, p.Env = b.folder, append(p.Env, b.env...)
	if p.wantStatus(b.T, status); !regexp.MustCompile(pattern).MatchString(p.String()) {
		b.Fatalf("the output lacks %s:\n%s", pattern, p)
	}
}

func (b exampleBuild) edit(file, old, replacement string) {
	data, err := os.ReadFile(filepath.Join(b.folder, file))
	check(b.T, err)
	check(b.T, os.WriteFile(filepath.Join(b.folder, file), []byte(strings.Replace(string(data), old, replacement, 1)), 0o600))
}

func TestExampleBuilds(t *testing.T) {
	jdk, err := classpath.FindJDK("")
	check(t, err)
	repository := filepath.Join(t.TempDir(), "repository")
	_ = exec.Command("cp", "-rL", "/usr/share/maven-repo", repository).Run() // a few of its links dangle
	newProcess(t, jdk, sojourner(t), "classpath", "--maven-repo", repository).wantStatus(t, 0)
	copyOf := func(t *testing.T, example string, env ...string) exampleBuild {
		t.Parallel()
		folder := filepath.Join(t.TempDir(), "мой проект")
		check(t, os.CopyFS(folder, os.DirFS("../examples/"+example)))
		return exampleBuild{t, jdk, folder, append(env, "PATH="+filepath.Dir(sojourner(t))+string(os.PathListSeparator)+os.Getenv("PATH"))}
	}
	t.Run("maven", func(t *testing.T) {
		offline := []string{"-o", "-Dmaven.repo.local=" + repository}
		b, mvnTest := copyOf(t, "maven", "MAVEN_ARGS="+strings.Join(offline, " "), "MAVEN_OPTS=-XX:TieredStopAtLevel=1"), append([]string{"mvn", "test"}, offline...)
		b.run(1, `lost update(?s:.*)at shop.Till.add\(Till.java:8\)`, mvnTest...)
		b.run(1, `Till.java:8 +total \+= price`, sojourner(t), "test")
		b.edit("src/main/java/shop/Till.java", "void add", "synchronized void add")
		b.run(0, "1 test: 1 verified", sojourner(t), "test")
		b.run(0, "Tests run: 1, Failures: 0, Errors: 0, Skipped: 0", mvnTest...)
		b.edit("src/main/java/shop/Till.java", "private int total;", "private int total; public static void main(String[] args) { assert false; }")
		b.run(1, "assertion failed", sojourner(t), "check", "shop.Till")
		b.edit("src/main/java/shop/Till.java", "private int", "private nit")
		b.run(2, `Maven could not build(?s:.*)Till.java`, sojourner(t), "test")
	})
	t.Run("gradle", func(t *testing.T) {
		home := filepath.Join(scratch, "gradle") // its daemon writes there until it has stopped
		check(t, os.Mkdir(home, 0o700))
		settings := "systemProp.maven.repo.local=" + repository + "\norg.gradle.jvmargs=-XX:TieredStopAtLevel=1\norg.gradle.daemon.idletimeout=60000\n"
		check(t, os.WriteFile(filepath.Join(home, "gradle.properties"), []byte(settings), 0o600))
		b := copyOf(t, "gradle", "GRADLE_USER_HOME="+home)
		defer b.run(0, "", "gradle", "--stop")
		b.run(1, `Seat.java:11(?s:.*)1 test completed, 1 failed`, "gradle", "--offline", "test")
		b.run(1, `Seat.java:11 +guest = name`, sojourner(t), "test")
		b.edit("src/main/java/hall/Seat.java", "boolean book", "synchronized boolean book")
		b.run(0, "1 test: 1 verified", sojourner(t), "test")
		b.run(0, "BUILD SUCCESSFUL", "gradle", "--offline", "test")
	})
}
