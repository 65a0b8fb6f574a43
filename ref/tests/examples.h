/* The examples' `main` functions, as they are named when they are built into the tests. */
#ifndef KONT_TESTS_EXAMPLES_H
#define KONT_TESTS_EXAMPLES_H

int cancel_main(void);
int delay_main(void);
int generator_main(void);

/* In tour.c. */
int tour_main(void);

#endif
