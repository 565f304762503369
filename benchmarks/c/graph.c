// Adding a node to a graph, and running a tiny graph in a session: graph CALLS.

#include "support.h"

static TF_Graph* graph;
static TF_Session* session;
static TF_Output x, sum;
static TF_Tensor* vector;

static TF_Output finish(TF_OperationDescription* node) {
  TF_Output output = {TF_FinishOperation(node, status), 0};
  check();
  return output;
}

static void new_graph(void) {
  graph = TF_NewGraph();
  TF_OperationDescription* node = TF_NewOperation(graph, "Placeholder", "x");
  TF_SetAttrType(node, "dtype", FLOAT);
  sum = x = finish(node);
}

static void add_node(void) {
  static int count;
  char name[32];
  snprintf(name, sizeof name, "n_%d/AddV2", count++);
  TF_OperationDescription* node = TF_NewOperation(graph, "AddV2", name);
  TF_AddInput(node, sum);
  TF_AddInput(node, x);
  sum = finish(node);
}

static void run(void) {
  TF_Tensor* result;
  TF_SessionRun(session, NULL, &x, &vector, 1, &sum, &result, 1, NULL, 0, NULL, status);
  check();
  TF_DeleteTensor(result);
}

static void report_runs(const char* name, const char* config, int calls) {
  TF_SessionOptions* options = TF_NewSessionOptions();
  TF_SetConfig(options, config, strlen(config), status);
  session = TF_NewSession(graph, options, status);
  check();
  report(name, run, calls);
}

int main(int count, char** arguments) {
  if (count != 2) return 2;
  start();
  new_graph();
  report("AddNode", add_node, atoi(arguments[1]));

  new_graph();
  add_node();
  vector = tensor(FLOAT, 1, (int64_t[]){4}, (float[]){1, 2, 3, 4}, 16);
  report_runs("SessionRun", "", atoi(arguments[1]));
  // inter_op_parallelism_threads: -1, which runs the ops on the caller's thread.
  report_runs("SessionRunInline", "\x28\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01", atoi(arguments[1]));
}
