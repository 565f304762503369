// Finds and parses the entries of the generated table.

#include "internal.h"

static const struct line {
  const char *name, *text;
} lines[] = {
#include "table.inc"
};
enum { LINES = sizeof lines / sizeof *lines };

// Takes one value off the front of `*text`.
static value parse(const char** text) {
  if (**text == '(') {
    value list = new_value(LIST);
    for (++*text; **text != ')'; *text += **text == ' ') append(list, parse(text));
    ++*text;
    return list;
  }
  const char* word = *text;
  *text += strcspn(word, " )");
  if (*word == 'N') return none;
  if (*word == 'T' || *word == 'F') return new_bool(*word == 'T');
  if (*word == 'f') return new_float(strtod(word + 1, NULL));
  if (*word != '\'') return new_int(strtoll(word, NULL, 10));
  value string = new_word("");
  for (word++; word < *text; word += *word == '%' ? 3 : 1) {
    char byte = *word == '%' ? (char)strtol((char[]){word[1], word[2], 0}, NULL, 16) : *word;
    append_bytes(string, &byte, 1);
  }
  return string;
}

static int compare(const void* name, const void* line) {
  return strcmp(name, ((const struct line*)line)->name);
}

value entry(const char* name) {
  static value parsed[LINES];
  const struct line* line = bsearch(name, lines, LINES, sizeof *lines, compare);
  if (!line) fail(SDK_NOT_FOUND, "this SDK has no %s", name);
  const char* text = line->text;
  if (!parsed[line - lines]) parsed[line - lines] = retain(parse(&text));
  return parsed[line - lines];
}
