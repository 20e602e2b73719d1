// A declaration needs a type and a name of the right form.
typedef int operator+;  // error: a typedef needs a plain name
int operator-;  // error: an operator must be declared as a function
using Any = auto;  // error: 'auto' is not allowed in a type alias
int a = delete;  // error: only a function can have a body, or be defaulted or deleted
struct Class { friend Class(); };  // error: a type specifier is required for all declarations
int : 3;  // error: expected a name to declare
struct Unfinished { template <class T> };  // error: expected a declaration
void b() { namespace inner {} }  // error: namespaces can only be defined in global or namespace scope
using namespace missing;  // error: no namespace named 'missing'
