// The exceptions that carry a message. `string` throws them, so here it is only declared.
#pragma once

#include <cstring>
#include <exception>

namespace std {
inline namespace __chevronc {

class string;
inline const char *__c_str(const string &text);

class __message_error : public exception {
  char *message_;

  static char *copy_of(const char *text) { return strcpy(new char[strlen(text) + 1], text); }

public:
  explicit __message_error(const char *message) : message_(copy_of(message)) {}
  __message_error(const __message_error &other) : message_(copy_of(other.message_)) {}
  ~__message_error() override { delete[] message_; }

  __message_error &operator=(const __message_error &other) {
    char *message = copy_of(other.message_);
    delete[] message_;
    message_ = message;
    return *this;
  }
  const char *what() const noexcept override { return message_; }
};

#define __CHEVRONC_ERROR(name, Base)                                   \
  class name : public Base {                                           \
  public:                                                              \
    explicit name(const char *message) : Base(message) {}              \
    explicit name(const string &message) : Base(__c_str(message)) {}   \
  };

__CHEVRONC_ERROR(logic_error, __message_error)
__CHEVRONC_ERROR(domain_error, logic_error)
__CHEVRONC_ERROR(invalid_argument, logic_error)
__CHEVRONC_ERROR(length_error, logic_error)
__CHEVRONC_ERROR(out_of_range, logic_error)
__CHEVRONC_ERROR(runtime_error, __message_error)
__CHEVRONC_ERROR(range_error, runtime_error)
__CHEVRONC_ERROR(overflow_error, runtime_error)
__CHEVRONC_ERROR(underflow_error, runtime_error)

#undef __CHEVRONC_ERROR

// Returns `index`, if it is below `limit`.
constexpr size_t __checked(size_t index, size_t limit, const char *complaint) {
  if (index >= limit) throw out_of_range(complaint);
  return index;
}

}
}
