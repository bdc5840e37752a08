package checkpoint

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const sample = "testdata/version1"

func readSample(t *testing.T) []byte {
	t.Helper()
	data, err := os.ReadFile(sample + "/" + manifestName)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// leaves lists each value that is not zero by its path, so that a new field changes nothing and a lost one does.
func leaves(path string, v reflect.Value) (found []string) {
	switch {
	case v.IsZero():
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			found = append(found, leaves(path+"."+field.Name, value)...)
		}
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array || v.Kind() == reflect.Map:
		for key, value := range v.Seq2() {
			found = append(found, leaves(fmt.Sprintf("%s[%v]", path, key), value)...)
		}
	case v.Kind() == reflect.Pointer:
		return leaves(path, v.Elem())
	default:
		return []string{fmt.Sprintf("%s=%#v", path, v)}
	}
	return found
}

// gob drops in silence a field that has been renamed, and a search resumed without it could be wrongly verified.
func TestReleasedSampleOpensWhole(t *testing.T) {
	m, err := decode(readSample(t))
	if err != nil {
		t.Fatal(err)
	}
	if snapshot := m.Search.Snapshot; m.Binding.Program != "Ledger" || snapshot.States != 20063 || len(snapshot.Runs) != 1 {
		t.Fatalf("read %s, with %d states in %d runs", m.Binding.Program, snapshot.States, len(snapshot.Runs))
	}
	values := slices.Sorted(slices.Values(leaves("", reflect.ValueOf(m))))
	if sum := sumOf([]byte(strings.Join(values, "\n"))); len(values) != 706 || sum != "083c6fea8afe1b4d" {
		t.Errorf("read %d values, with the sum %s", len(values), sum)
	}
	root, err := os.OpenRoot(sample)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = root.Close() }()
	if err := m.Search.Snapshot.Runs[0].Verify(&Folder{root: root, used: map[string]bool{}}); err != nil {
		t.Error(err)
	}
}

func TestEveryCutOrChangedManifestIsRefused(t *testing.T) {
	data := readSample(t)
	for i := range data {
		if _, err := decode(data[:i]); err == nil {
			t.Fatalf("read the first %d bytes as a checkpoint", i)
		}
		data[i] ^= 0x10
		if _, err := decode(data); err == nil {
			t.Fatalf("read a checkpoint whose byte %d was changed", i)
		}
		data[i] ^= 0x10
	}
	if _, err := decode([]byte(strings.Replace(string(data), `"version":1`, `"version":2`, 1))); !errors.Is(err, errNewer) {
		t.Errorf("a newer format gives %v", err)
	}
}
