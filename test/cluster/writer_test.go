package cluster

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// entryStore is the interface through which the writer writes and verifies a workload's entries.
type entryStore interface {
	// writeEntry stores number through member. A nil error is an acknowledgement.
	writeEntry(ctx context.Context, member string, number int) error
	// readEntries returns the set of entry numbers that member stores.
	readEntries(member string) (map[int]bool, error)
}

// writer writes numbered entries until it is stopped, and records those that were
// acknowledged. Each member has its own goroutine, so a blocked write to one member does not
// delay writes to the others.
type writer struct {
	*testNamespace
	store      entryStore
	stop       func()
	nextNumber atomic.Int64

	lock sync.Mutex
	// acknowledged maps each acknowledged entry number to the member that acknowledged it.
	acknowledged map[int]string
}

func (ns *testNamespace) startWriter(store entryStore, members ...string) *writer {
	ctx, cancel := context.WithCancel(ns.Context())
	var group sync.WaitGroup
	w := &writer{testNamespace: ns, store: store, stop: func() { cancel(); group.Wait() }, acknowledged: map[int]string{}}
	ns.Cleanup(w.stop)
	for _, member := range members {
		group.Go(func() {
			for ; ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
				w.writeNextEntry(ctx, member)
			}
		})
	}
	return w
}

func (w *writer) writeNextEntry(ctx context.Context, member string) {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	number := int(w.nextNumber.Add(1))
	if w.store.writeEntry(ctx, member, number) == nil {
		w.addAcknowledgedWrite(number, member)
	}
}

func (w *writer) addAcknowledgedWrite(number int, member string) {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.acknowledged[number] = member
}

func (w *writer) getAcknowledgedWrites() map[int]string {
	w.lock.Lock()
	defer w.lock.Unlock()
	return maps.Clone(w.acknowledged)
}

func (w *writer) countAcknowledgedWrites() int {
	w.lock.Lock()
	defer w.lock.Unlock()
	return len(w.acknowledged)
}

// waitForWrites waits for ten more acknowledged writes, so that later checks cannot pass vacuously.
func (w *writer) waitForWrites() {
	w.Helper()
	w.waitForWriteCount(10, recoveryTimeout)
}

func (w *writer) waitForWriteCount(count int, timeout time.Duration) {
	w.Helper()
	for start, deadline := w.countAcknowledgedWrites(), time.Now().Add(timeout); w.countAcknowledgedWrites() < start+count; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.Fatalf("%d writes were acknowledged in %v, expected %d", w.countAcknowledgedWrites()-start, timeout, count)
		}
	}
}

// checkMemberEntries checks that each of members has every entry acknowledged so far, and that
// all have the same entries. A write that timed out can still commit between two reads, so
// only a difference that persists is an error.
func (w *writer) checkMemberEntries(members ...string) {
	w.Helper()
	acknowledged, lastNumber := w.getAcknowledgedWrites(), int(w.nextNumber.Load())
	w.waitUntil(time.Minute, func() error {
		var expected map[int]bool
		for _, member := range members {
			actual, err := w.store.readEntries(member)
			if err != nil {
				return fmt.Errorf("reading from %s: %w", member, err)
			}
			if missing := findMissingEntries(acknowledged, actual); len(missing) > 0 || len(acknowledged) == 0 {
				w.Fatalf("%s lacks %d of %d acknowledged writes, expected 0 missing: %v", member, len(missing), len(acknowledged), missing[:min(len(missing), 20)])
			}
			maps.DeleteFunc(actual, func(number int, _ bool) bool { return number > lastNumber })
			if expected != nil && !maps.Equal(actual, expected) {
				return fmt.Errorf("member %s has %d entries, which differ from the expected %d entries of member %s", member, len(actual), len(expected), members[0])
			}
			expected = actual
		}
		return nil
	})
}

func findMissingEntries(acknowledged map[int]string, actual map[int]bool) []int {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(acknowledged)), func(number int) bool { return actual[number] })
}
