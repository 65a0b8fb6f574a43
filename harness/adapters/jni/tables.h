#ifndef KCTS_JNI_TABLES_H
#define KCTS_JNI_TABLES_H

#include <kcts/adapter_flows.h>
#include <kcts/adapter_helpers.h>
#include <kcts/adapter_kotlinx.h>
#include <kcts/adapter_stdlib.h>

extern const kcts_core jni_core;
extern const kcts_exceptions jni_exceptions;
extern const kcts_equality jni_equality;
extern const kcts_invoke jni_invoke;
extern const kcts_start_with_parameter jni_start_with_parameter;
extern const kcts_create jni_create;
extern const kcts_safe jni_safe;
extern const kcts_context jni_context;
extern const kcts_interception jni_interception;
extern const kcts_probes jni_probes;
extern const kcts_sequences jni_sequences;
extern const kcts_cancellable jni_cancellable;
extern const kcts_on_cancellation jni_on_cancellation;
extern const kcts_dispatchers jni_dispatchers;
extern const kcts_delay jni_delay;
extern const kcts_timeouts jni_timeouts;
extern const kcts_jobs jni_jobs;
extern const kcts_deferred jni_deferred;
extern const kcts_builders jni_builders;
extern const kcts_executors jni_executors;
extern const kcts_blocking jni_blocking;
extern const kcts_uncaught jni_uncaught;
extern const kcts_subkeys jni_subkeys;
extern const kcts_lists jni_lists;
extern const kcts_job_helpers jni_job_helpers;
extern const kcts_durations jni_durations;
extern const kcts_parallelism jni_parallelism;
extern const kcts_pools jni_pools;
extern const kcts_interruption jni_interruption;
extern const kcts_naming jni_naming;
extern const kcts_thread_elements jni_thread_elements;
extern const kcts_channels jni_channels;
extern const kcts_produce jni_produce;
extern const kcts_select jni_select;
extern const kcts_mutex jni_mutex;
extern const kcts_semaphore jni_semaphore;
extern const kcts_flows jni_flows;
extern const kcts_channel_flows jni_channel_flows;
extern const kcts_merged_flows jni_merged_flows;
extern const kcts_timed_flows jni_timed_flows;
extern const kcts_shared_flows jni_shared_flows;
extern const kcts_state_flows jni_state_flows;
extern const kcts_sharing jni_sharing;

#endif
