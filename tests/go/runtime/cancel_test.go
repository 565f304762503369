package runtime_test

import (
	"bytes"
	"context"
	"errors"
	"testing"
	"time"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/op"
)

func cancelledSoon() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	time.AfterFunc(50*time.Millisecond, cancel)
	return ctx
}

func endless() (cond, body *tf.Func) {
	return must(op.NewFunc(oneInt, func(s *op.Scope, args outputs) outputs { return outputs{op.Less(s, op.Const(s, int64(-1)), args[0])} })),
		must(op.NewFunc(oneInt, func(s *op.Scope, args outputs) outputs { return outputs{op.AddV2(s, args[0], op.Const(s, int64(1)))} }))
}

func TestAContextStopsEagerOps(t *testing.T) {
	ctx := newContext(t)
	queue := must(eager.FIFOQueueV2(ctx, oneInt))
	stopped := ctx.WithContext(cancelledSoon())
	fails(t, errOf(eager.QueueDequeueV2(stopped, queue, oneInt)), context.Canceled, "")
	fails(t, errOf(eager.Neg(stopped, handle(int64(1)))), tf.Canceled, "")
	check(eager.QueueEnqueueV2(ctx, queue, handles{handle(int64(7))}))
	equal(t, values(eager.QueueDequeueV2(ctx, queue, oneInt)), []any{int64(7)})

	cond, body := endless()
	brief, stop := context.WithTimeout(context.Background(), 200*time.Millisecond)
	defer stop()
	fails(t, errOf(eager.While(ctx.WithContext(brief), handles{handle(int64(0))}, cond, body)), tf.DeadlineExceeded, "")
	nested := must(op.NewFunc(oneInt, func(s *op.Scope, args outputs) outputs { return op.While(s, args, cond, body) }))
	fails(t, errOf(nested.Call(ctx.WithContext(cancelledSoon()), handle(int64(0)))), context.Canceled, "")
}

type queueGraph struct {
	*tf.Session
	graph      *tf.Graph
	item, size tf.Output
	put        *tf.Operation
	take, loop outputs
}

func newQueueGraph(t *testing.T) queueGraph {
	s := op.NewScope()
	queue, item := op.FIFOQueueV2(s, oneInt), op.Placeholder(s, tf.Int64)
	cond, body := endless()
	q := queueGraph{item: item, size: op.QueueSizeV2(s, queue), put: op.QueueEnqueueV2(s, queue, outputs{item})}
	q.take, q.loop = op.QueueDequeueV2(s, queue, oneInt), op.While(s, outputs{op.Const(s, int64(0))}, cond, body)
	q.graph = must(s.Finalize())
	q.Session = newSession(t, op.NewScopeWithGraph(q.graph))
	return q
}

func (q queueGraph) enqueue(item int64) {
	must(q.Run(feeds{q.item: tensor(item)}, nil, []*tf.Operation{q.put}))
}

func TestACancelledRunTakesNothing(t *testing.T) {
	q := newQueueGraph(t)
	var before, after bytes.Buffer
	must(q.graph.WriteTo(&before))
	nodes := len(q.graph.Operations())
	brief, stop := context.WithTimeout(context.Background(), 50*time.Millisecond)
	defer stop()
	for i := 0; i < 2; i++ { // while it runs, and when it has passed already
		_, err := q.RunContext(brief, nil, q.take, nil)
		fails(t, err, context.DeadlineExceeded, "")
		fails(t, err, tf.DeadlineExceeded, "")
	}
	fails(t, errOf(q.RunContext(cancelledSoon(), nil, q.take, nil)), context.Canceled, "")
	fails(t, errOf(q.RunContext(cancelledSoon(), nil, q.loop, nil)), context.Canceled, "")
	q.enqueue(7)
	ample, cancel := context.WithTimeout(context.Background(), time.Hour)
	defer cancel()
	equal(t, must(q.RunContext(ample, nil, q.take, nil))[0].Value(), int64(7))
	must(q.graph.WriteTo(&after))
	equal(t, []int{len(q.graph.Operations()), after.Len()}, []int{nodes, before.Len()})
}

func TestItemsSurviveCancellationsThatRaceWithThem(t *testing.T) {
	const count = 300
	q, produced := newQueueGraph(t), make(chan struct{})
	go func() {
		defer close(produced)
		for i := int64(0); i < count; i++ {
			time.Sleep(time.Duration(i%7) * 60 * time.Microsecond)
			q.enqueue(i)
		}
	}()
	for next, round := int64(0), 0; next < count; round++ {
		ctx, cancel := context.WithTimeout(context.Background(), time.Duration(round%40)*10*time.Microsecond)
		taken, err := q.RunContext(ctx, nil, q.take, nil)
		if cancel(); errors.Is(err, context.DeadlineExceeded) {
			continue
		}
		if got := must(taken, err)[0].Value(); got != next {
			t.Fatalf("got the item %v, want %d", got, next)
		}
		next++
	}
	<-produced // its last run may still be returning, and closing the session would cancel it
}

func TestCloseEndsWaitingRuns(t *testing.T) {
	q, failures := newQueueGraph(t), make(chan error)
	ample, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() { failures <- errOf(q.Run(nil, q.take, nil)) }()
	go func() { failures <- errOf(q.RunContext(ample, nil, q.take, nil)) }()
	time.Sleep(200 * time.Millisecond)
	check(q.Close())
	fails(t, <-failures, tf.ErrClosed, "Session")
	fails(t, <-failures, tf.ErrClosed, "Session")
}
