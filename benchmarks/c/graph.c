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

int main(int count, char** arguments) {
  if (count != 2) return 2;
  start();
  new_graph();
  report("AddNode", add_node, atoi(arguments[1]));

  new_graph();
  add_node();
  session = TF_NewSession(graph, TF_NewSessionOptions(), status);
  check();
  vector = tensor(FLOAT, 1, (int64_t[]){4}, (float[]){1, 2, 3, 4}, 16);
  report("SessionRun", run, atoi(arguments[1]));
}
