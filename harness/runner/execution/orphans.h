/* Descendants that leave their process group, as daemons do, and so escape its SIGKILL. */
#ifndef KCTS_RUNNER_ORPHANS_H
#define KCTS_RUNNER_ORPHANS_H

/* Makes this program the parent of its orphaned descendants. */
void orphans_adopt(void);
/* Kills and reaps every child, except those that were there before `orphans_adopt`. */
void orphans_kill(void);

#endif
