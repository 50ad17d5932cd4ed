// Which sanitizer the tests are built with. Sim's checker borrows ThreadSanitizer's flag, and is none.
#pragma once

#ifdef __has_feature
#define WEFT_TEST_HAS_FEATURE(name) __has_feature(name)
#else
#define WEFT_TEST_HAS_FEATURE(name) 0
#endif

#if (defined(__SANITIZE_THREAD__) || WEFT_TEST_HAS_FEATURE(thread_sanitizer)) && !defined(WEFT_SIM_CHECKS)
#define WEFT_TEST_FINDS_RACES
#endif
#if defined(WEFT_TEST_FINDS_RACES) || defined(__SANITIZE_ADDRESS__) || WEFT_TEST_HAS_FEATURE(address_sanitizer)
#define WEFT_TEST_IS_SANITIZED
#endif
