package cluster

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"
	clientv3 "go.etcd.io/etcd/client/v3"
)

// registerOperation is a put or a get of one key. Every put has a unique value.
type registerOperation struct {
	isPut bool
	value string
}

// unknownReturn is the return time of a put that returned an error but may still be committed.
const unknownReturn = math.MaxInt64

// registerHistory records concurrent operations on one key, through all members.
type registerHistory struct {
	*testing.T
	start      time.Time
	lock       sync.Mutex
	operations []porcupine.Operation
	// pendingPuts maps the value of each put that has not succeeded to its call time.
	pendingPuts map[string]int64
}

func (s *etcdCluster) recordHistory() *registerHistory {
	history := &registerHistory{T: s.T, start: time.Now(), pendingPuts: map[string]int64{}}
	ctx, cancel := context.WithCancel(s.Context())
	var clients sync.WaitGroup
	s.Cleanup(func() { cancel(); clients.Wait(); s.Logf("the history has %d operations", len(history.operations)) })
	for index, member := range s.members {
		connection, random := s.openConnection(member), rand.New(rand.NewPCG(uint64(index), 0))
		clients.Go(func() {
			for count := 0; ctx.Err() == nil; count++ {
				history.runOperation(ctx, connection, registerOperation{random.IntN(2) == 0, fmt.Sprint(member, "/", count)})
				time.Sleep(time.Duration(random.IntN(300)) * time.Millisecond)
			}
		})
	}
	return history
}

func (h *registerHistory) runOperation(ctx context.Context, connection *clientv3.Client, operation registerOperation) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	callTime, request := int64(time.Since(h.start)), clientv3.OpGet("register")
	if operation.isPut {
		request = clientv3.OpPut("register", operation.value)
		h.lock.Lock()
		h.pendingPuts[operation.value] = callTime
		h.lock.Unlock()
	}
	response, err := connection.Do(ctx, request)
	if err != nil {
		return
	}
	h.lock.Lock()
	defer h.lock.Unlock()
	switch {
	case operation.isPut:
		delete(h.pendingPuts, operation.value)
	case len(response.Get().Kvs) == 0:
		operation.value = ""
	default:
		operation.value = string(response.Get().Kvs[0].Value)
	}
	h.operations = append(h.operations, porcupine.Operation{Input: operation, Call: callTime, Return: int64(time.Since(h.start))})
}

// checkLinearizability checks that the recorded operations are linearizable. It includes a
// pending put only if a get has returned its value; other pending puts cannot affect the
// result and slow the search.
func (h *registerHistory) checkLinearizability() {
	h.Helper()
	h.lock.Lock()
	operations, observedPuts := slices.Clone(h.operations), map[string]bool{}
	for _, operation := range h.operations {
		value := operation.Input.(registerOperation).value
		if callTime, isPending := h.pendingPuts[value]; isPending && !observedPuts[value] {
			observedPuts[value] = true
			operations = append(operations, porcupine.Operation{Input: registerOperation{true, value}, Call: callTime, Return: unknownReturn})
		}
	}
	h.lock.Unlock()
	if result := porcupine.CheckOperationsTimeout(registerModel, operations, time.Minute); result != porcupine.Ok || len(operations) == 0 {
		h.Errorf("linearizability check of %d operations: result %s, expected Ok and at least one operation", len(operations), result)
	}
}

var registerModel = porcupine.Model{
	Init: func() any { return "" },
	Step: func(state, input, _ any) (bool, any) {
		operation := input.(registerOperation)
		return operation.isPut || operation.value == state, operation.value
	},
}

func TestRegisterModelRejectsAStaleRead(t *testing.T) {
	for value, expected := range map[string]bool{"new": true, "old": false, "": false} {
		actual := porcupine.CheckOperations(registerModel, []porcupine.Operation{
			{Input: registerOperation{true, "old"}, Call: 1, Return: 2},
			{Input: registerOperation{true, "new"}, Call: 3, Return: 4},
			{Input: registerOperation{false, value}, Call: 5, Return: 6},
		})
		if actual != expected {
			t.Errorf("the history with a read of %q has linearizable=%t, expected %t", value, actual, expected)
		}
	}
}
