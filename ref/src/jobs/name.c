/* CoroutineName: an element whose data is a box of text. */
#include "../stdlib/context.h"

/* [ELEMENT-1] */
kont_context *kont_coroutine_name_new(const char *name) {
    KONT__CHECK_GIVEN(name);
    size_t size = strlen(name) + 1;
    void *text = kont_box_new(size, NULL);
    if (KONT__OOM(!text)) {
        return NULL;
    }
    memcpy(kont_box_data(text), name, size);
    kont_context *element = kont__element_new(KONT__ELEMENT, sizeof(kont__element),
                                              kont_coroutine_name_key(), kont_object(text));
    kont_release(text);
    return element;
}

const char *kont_coroutine_name(kont_context *context) {
    KONT__CHECK_GIVEN(context);
    kont_context *element = kont_context_get(context, kont_coroutine_name_key());
    return element ? kont_box_data(kont_as_object(kont_element_data(element))) : NULL;
}
