package search

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/bits"
	"os"
	"slices"
	"sort"

	"github.com/zeebo/xxh3"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/region"
)

// A table that cannot grow is written out as a sorted run, and begins again empty. In memory a run keeps only a Bloom
// filter and the first key of each block, so a new state seldom reads the disk, and an old one reads one block.

// Files is a folder for runs.
type Files interface {
	// Create makes a file with a new name.
	Create() (file *os.File, name string, err error)
	Open(name string) (*os.File, error)
	// Drop says that the pass has done with a file.
	Drop(name string)
}

// Run is a file of slots in order, each two little-endian words. Sum is its XXH3.
type Run struct {
	Name       string
	Count, Sum uint64
}

// entry is a slot at rest.
type entry = [2]uint64

const (
	blockEntries = 128
	// filterBits is what each entry gets if there is room.
	filterBits = 12
	ioBytes    = 256 << 10
)

func compareEntries(a, b entry) int {
	return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1]&^seatBits, b[1]&^seatBits))
}

type run struct {
	Run
	file           *os.File
	filter, fences []uint64
}

func (r *run) filterWord(e entry) (word *uint64, mask uint64) {
	i, _ := bits.Mul64(e[0], uint64(len(r.filter)))
	return &r.filter[i], 1<<(e[1]>>16&63) | 1<<(e[1]>>22&63) | 1<<(e[1]>>28&63) | 1<<(e[1]>>34&63)
}

// find may miss a state that cannot be read, which is then only explored again.
func (r *run) find(e entry, block *[blockEntries]entry) (slept uint16, found bool) {
	if word, mask := r.filterWord(e); *word&mask != mask {
		return 0, false
	}
	index := sort.Search(len(r.fences), func(i int) bool { return r.fences[i] > e[0] }) - 1
	read, _ := r.file.ReadAt(region.Bytes(block[:]), int64(index)*blockEntries*slotBytes)
	if i, found := slices.BinarySearchFunc(block[:read/slotBytes], e, compareEntries); found {
		return uint16(block[i][1]), true
	}
	return 0, false
}

// entries checks the file's sum once it has yielded them all.
func (r *run) entries(failure *error) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		sum, buffer := xxh3.New(), make([]entry, ioBytes/slotBytes)
		for done := uint64(0); done < r.Count; done += uint64(len(buffer)) {
			buffer = buffer[:min(uint64(len(buffer)), r.Count-done)]
			if _, err := r.file.ReadAt(region.Bytes(buffer), int64(done*slotBytes)); err != nil {
				*failure = fmt.Errorf("reading %s: %w", r.Name, err)
				return
			}
			_, _ = sum.Write(region.Bytes(buffer)) // a hash takes everything
			for _, e := range buffer {
				if !yield(e) {
					return
				}
			}
		}
		if sum.Sum64() != r.Sum {
			*failure = fmt.Errorf("%s does not match its checksum", r.Name)
		}
	}
}

func (r *run) close() {
	region.Release(r.filter)
	region.Release(r.fences)
	_ = r.file.Close() // it was only read
}

// Verify reads the whole of a run.
func (r Run) Verify(files Files) (err error) {
	file, err := files.Open(r.Name)
	if err != nil {
		return err
	}
	for range (&run{Run: r, file: file}).entries(&err) {
	}
	return errors.Join(err, file.Close())
}

func writeRun(files Files, entries iter.Seq[entry]) (r Run, err error) {
	file, name, err := files.Create()
	if err != nil {
		return r, err
	}
	sum, one := xxh3.New(), make([]entry, 1)
	out := bufio.NewWriterSize(io.MultiWriter(file, sum), ioBytes)
	for one[0] = range entries {
		if _, err := out.Write(region.Bytes(one)); err != nil {
			break // Flush gives it again
		}
		r.Count++
	}
	if err = errors.Join(out.Flush(), file.Sync(), file.Close()); err != nil {
		files.Drop(name)
	}
	r.Name, r.Sum = name, sum.Sum64()
	return r, err
}

// merged keeps, of a state that both have, the threads that slept in both.
func merged(newer iter.Seq[entry], older *run, failure *error) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		next, stop := iter.Pull(older.entries(failure))
		defer stop()
		old, more := next()
		for e := range newer {
			for ; more && compareEntries(old, e) <= 0; old, more = next() {
				if compareEntries(old, e) == 0 {
					e[1] &= old[1]
				} else if !yield(old) {
					return
				}
			}
			if !yield(e) {
				return
			}
		}
		for more && yield(old) {
			old, more = next()
		}
	}
}

// sorted yields the table in order. A slot lies at or after its home, so only each cluster needs sorting.
func (s *visitedSet) sorted(yield func(entry) bool) {
	var cluster, wrapped []entry
	flush := func() bool {
		slices.SortFunc(cluster, compareEntries)
		whole := !slices.ContainsFunc(cluster, func(e entry) bool { return !yield(e) })
		cluster = cluster[:0]
		return whole
	}
	for i, e := range region.View[entry](s.slots) {
		switch {
		case e[0] != 0 && e[0]>>s.shift > uint64(i):
			wrapped = append(wrapped, e)
		case e[0] != 0:
			cluster = append(cluster, e)
		case len(cluster) > 0 && !flush():
			return
		}
	}
	cluster = append(cluster, wrapped...)
	flush()
}

// spill empties the table into a run. It merges that with the runs that are not much larger, so there are few.
func (s *visitedSet) spill(held uint64, mayGrow func(uint64) bool) (err error) {
	entries, kept := iter.Seq[entry](s.sorted), len(s.runs)
	for ; kept > 0 && s.runs[kept-1].Count <= 2*held; kept-- {
		entries, held = merged(entries, s.runs[kept-1], &err), held+s.runs[kept-1].Count
	}
	written, writeErr := writeRun(s.files, entries)
	if err = cmp.Or(writeErr, err); err != nil {
		return err
	}
	for _, old := range s.runs[kept:] {
		old.close()
		s.files.Drop(old.Name)
	}
	s.runs = s.runs[:kept]
	return s.adopt(written, len(s.slots), mayGrow)
}

// adopt opens a run, and gives the set an empty table. The table and the filter are halved until they fit.
func (s *visitedSet) adopt(written Run, slots int, mayGrow func(uint64) bool) (err error) {
	region.Discard(s.slots)
	words := int(written.Count*filterBits/64) + 1
	for !mayGrow(uint64(words*8+slots*slotBytes)) && (words > 1 || slots > s.least()) {
		if slots > s.least() && slots*slotBytes >= words*8 || words == 1 {
			slots /= 2
		} else {
			words /= 2
		}
	}
	r, old := &run{Run: written}, s.slots
	var errs [4]error
	if errs[0] = s.allocate(slots); errs[0] == nil {
		region.Release(old)
	}
	r.filter, errs[1] = region.Reserve[uint64](words)
	r.fences, errs[2] = region.Reserve[uint64](int(written.Count/blockEntries) + 1)
	if r.file, errs[3] = s.files.Open(written.Name); errors.Join(errs[:]...) != nil {
		r.close()
		return errors.Join(errs[:]...)
	}
	count := 0
	r.fences = r.fences[:0]
	for e := range r.entries(&err) {
		word, mask := r.filterWord(e)
		if *word |= mask; count%blockEntries == 0 {
			r.fences = append(r.fences, e[0])
		}
		count++
	}
	if err != nil {
		r.close()
		return err
	}
	s.runs = append(s.runs, r)
	return nil
}

// recall looks on disk for a state that is new to the table.
func (w *worker) recall(sum hash.Sum) (fresh bool, slept uint16) {
	if w.block == nil {
		w.block = new([blockEntries]entry)
	}
	for _, r := range slices.Backward(w.pass.visited.runs) {
		if slept, found := r.find(keyOf(sum), w.block); found {
			w.recalled++
			w.pass.visited.insert(sum, slept)
			return false, slept
		}
	}
	return true, 0
}

// SaveVisited is for a pass that is paused. The last run is a copy of the table, which the caller must Drop.
func (p *Pass) SaveVisited() (runs []Run, err error) {
	for _, r := range p.visited.runs {
		runs = append(runs, r.Run)
	}
	latest, err := writeRun(p.Files, p.visited.sorted)
	return append(runs, latest), err
}

// load puts the last run back in the table if it fits, and says how many states that holds.
func (s *visitedSet) load(runs []Run, mayGrow func(uint64) bool) (held uint64, err error) {
	for i, saved := range runs {
		slots := max(s.least(), 1<<bits.Len64((saved.Count+2*s.slack)/4*5))
		if i < len(runs)-1 || !mayGrow(uint64(slots)*slotBytes) {
			if err := s.adopt(saved, len(s.slots), mayGrow); err != nil {
				return 0, err
			}
			continue
		}
		r, old := &run{Run: saved}, s.slots
		if err := s.allocate(slots); err != nil {
			return 0, err
		}
		region.Release(old)
		if r.file, err = s.files.Open(saved.Name); err != nil {
			return 0, err
		}
		for e := range r.entries(&err) {
			s.insert(hash.Sum{Hi: e[0], Lo: e[1]}, uint16(e[1]))
		}
		r.close()
		s.files.Drop(saved.Name)
		held = saved.Count
	}
	return held, err
}
