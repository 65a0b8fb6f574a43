/* Races on the continuation of suspendCoroutine. */
#include "shared.h"

static const k_case cases[] = {
    {"race/safe/resume-against-suspension", "RACE-1", "safe threads", resume_against_suspension,
     K_WITH(SAFE), returns_or_is_resumed},
    {"race/safe/resume-against-resume", "RACE-2", "safe threads", resume_against_resume,
     K_WITH(SAFE), one_resume_continues},
    {"race/safe/resume-against-resume-in-the-block", "RACE-2", "safe threads",
     resume_against_resume_in_block, K_WITH(SAFE), one_resume_is_returned},
};
K_RACES(cases);
