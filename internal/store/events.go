package store

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// eventReader checks each event against those before it, so that an analyzer can trust what it is given.
type eventReader struct {
	names *trace.Trace
	whole bool
	last  int32
	// kinds holds the kind of each event so far by its ID, and 0 for one that was left out.
	kinds []trace.Kind
}

func (f *File) readEvents(s Summary, names *trace.Trace, filter trace.Filter, visit func(*trace.Event)) error {
	place := "trace " + strconv.Itoa(s.Number)
	const leastEventSize = 16 // the count decides how much memory is taken
	if s.Events < 0 || int64(s.Events) > f.size/leastEventSize {
		return f.damaged(fmt.Errorf("%s cannot have %d events", place, s.Events))
	}
	reader := eventReader{names: names, whole: len(filter.Kinds) == 0 && !filter.Awaited && !filter.Latest, kinds: make([]trace.Kind, s.Events+1)}
	query, err := f.selectEvents(s, names, filter)
	if err != nil {
		return f.damaged(within(place, err))
	}
	var e trace.Event
	err = f.each(query, func(r *row) {
		if reader.read(r, &e); r.err != nil {
			r.err = within(fmt.Sprint("event ", e.ID), r.err)
			return
		}
		visit(&e)
	})
	if err == nil && reader.whole && int(reader.last) != s.Events {
		err = fmt.Errorf("it has %d of its %d events", reader.last, s.Events)
	}
	return f.damaged(within(place, err))
}

func (f *File) selectEvents(s Summary, names *trace.Trace, filter trace.Filter) (string, error) {
	query := fmt.Sprint("SELECT id, kind, object, thread, place, call, member, element, value, ref, peer, library, causes FROM events WHERE trace = ", s.Number)
	if filter.Latest {
		ids, err := f.latestEvents(s, names, filter)
		return query + " AND id IN (" + ids + ") ORDER BY id", err
	}
	if filter.Awaited {
		query += fmt.Sprintf(" AND (object IS NULL OR object IN (SELECT object FROM events WHERE trace = %d AND kind = 'stuck'))", s.Number)
	}
	if len(filter.Kinds) > 0 {
		// Naming the kinds to leave out lets an unknown one through, to be reported.
		var unwanted []string
		for kind := trace.Call; kind <= trace.Fail; kind++ {
			if !filter.Wants(kind) {
				unwanted = append(unwanted, "'"+kind.String()+"'")
			}
		}
		query += " AND kind NOT IN (" + strings.Join(unwanted, ", ") + ")"
	}
	return query + " ORDER BY id", nil
}

func (er *eventReader) read(r *row, e *trace.Event) {
	t := er.names
	switch e.ID = r.int(); {
	case e.ID <= er.last || int(e.ID) >= len(er.kinds):
		r.reject("it is not one of the trace's %d events", len(er.kinds)-1)
		return
	case er.whole && e.ID != er.last+1:
		r.reject("event %d is missing before it", er.last+1)
	}
	if e.Kind = trace.KindNamed(string(r.take().Bytes())); e.Kind == 0 {
		r.rejectColumn("is unknown")
	}
	e.Object = lookUp(r, t.Objects)
	if e.Thread = lookUp(r, t.Threads); e.Thread == nil {
		r.reject("it has no thread")
	}
	e.Place = lookUp(r, t.Places)
	if e.Call = r.int(); !er.isEarlier(e.Call, trace.Call, e) {
		r.rejectColumn("is not an earlier call")
	}
	e.Member = lookUp(r, t.Members)
	if e.Index = r.int(); e.Kind == trace.Wait && !er.isEarlier(e.Index, trace.Read, e) && !er.isEarlier(e.Index, trace.Return, e) {
		r.rejectColumn("is not an earlier read or return")
	}
	e.Value, e.Ref, e.Peer, e.Library = r.text(), lookUp(r, t.Objects), lookUp(r, t.Threads), r.flag()
	var ok bool
	if e.Causes, ok = parseCauses(r.take().Bytes(), e.ID); !ok {
		r.rejectColumn("is not a list of earlier events")
	}
	er.last, er.kinds[e.ID] = e.ID, e.Kind
}

// isEarlier reports whether an ID is 0, or may be that of an event of some kind before e.
func (er *eventReader) isEarlier(id int32, kind trace.Kind, e *trace.Event) bool {
	return id >= 0 && id < e.ID && (er.kinds[id] == 0 || er.kinds[id] == kind)
}

// parseCauses reads a JSON array of IDs below a bound. encoding/json would take most of a read's time.
func parseCauses(array []byte, bound int32) (ids []int32, ok bool) {
	if array = bytes.TrimSpace(array); len(array) == 0 {
		return nil, true
	}
	if len(array) < 2 || array[0] != '[' || array[len(array)-1] != ']' {
		return nil, false
	}
	if array = bytes.TrimSpace(array[1 : len(array)-1]); len(array) == 0 {
		return nil, true
	}
	comma := []byte{','}
	ids = make([]int32, 0, bytes.Count(array, comma)+1)
	for number := range bytes.SplitSeq(array, comma) {
		id, err := strconv.Atoi(string(bytes.TrimSpace(number)))
		if err != nil || id < 1 || id >= int(bound) {
			return nil, false
		}
		ids = append(ids, int32(id))
	}
	return ids, true
}
