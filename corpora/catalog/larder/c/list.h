/* Intrusive circular lists. A list is a link that belongs to no item; its items run from oldest to newest. */
#ifndef LARDER_LIST_H
#define LARDER_LIST_H

#include <stddef.h>

#define container_of(pointer, type, member) ((type *)((char *)(pointer) - offsetof(type, member)))

/* The body may unlink `link`, but no other item. */
#define LIST_EACH(link, list) \
  for (list_link *link = (list)->next, *after_ = link->next; link != (list); link = after_, after_ = link->next)

typedef struct list_link {
  struct list_link *prev, *next;
} list_link;

static inline void list_init(list_link *list) {
  list->prev = list->next = list;
}

static inline list_link *list_oldest(list_link *list) {
  return list->next == list ? NULL : list->next;
}

static inline void list_unlink(list_link *link) {
  link->prev->next = link->next;
  link->next->prev = link->prev;
}

static inline void list_append(list_link *list, list_link *link) {
  link->prev = list->prev;
  link->next = list;
  list->prev->next = link;
  list->prev = link;
}

#endif
