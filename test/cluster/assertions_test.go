package cluster

import (
	"fmt"
	"strings"
	"time"
)

// runStep logs name, calls the function step, and stops the test if step fails.
func (ns *testNamespace) runStep(name string, step func()) {
	ns.Helper()
	start := time.Now()
	ns.Log("step:", name)
	if step(); ns.Failed() {
		ns.FailNow()
	}
	ns.Logf("done in %.0f s", time.Since(start).Seconds())
}

func (ns *testNamespace) requireNoError(err error) {
	ns.Helper()
	if err != nil {
		ns.Fatalf("the operation returned error %v, expected no error", err)
	}
}

func (ns *testNamespace) requireOutput(text string, err error) string {
	ns.Helper()
	ns.requireNoError(err)
	return text
}

// waitUntil polls condition until it returns nil, and fails the test after timeout.
func (ns *testNamespace) waitUntil(timeout time.Duration, condition func() error) {
	ns.Helper()
	deadline, interval := time.Now().Add(timeout), 20*time.Millisecond
	for err := condition(); err != nil; err = condition() {
		if time.Now().After(deadline) {
			ns.Fatalf("timed out after %v: %v", timeout, err)
		}
		time.Sleep(interval)
		interval = min(2*interval, 500*time.Millisecond)
	}
}

// checkContains returns an error unless actual contains expected.
func checkContains(actual, expected string) error {
	if !strings.Contains(actual, expected) {
		return fmt.Errorf("output ends with %q, expected it to contain %q", actual[max(0, len(actual)-1000):], expected)
	}
	return nil
}
