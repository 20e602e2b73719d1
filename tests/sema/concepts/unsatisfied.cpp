// A template cannot be used with arguments that fail its constraints.
// JUDGE: clang
// FLAGS: -std=c++20
template <class T> concept Small = sizeof(T) <= 2;

template <Small T> void function(T);
template <Small T> struct Class {};
template <Small T> using Alias = T;

void use() {
  function('a');
  function(1);              // error: no matching function
  Class<int> object;        // error: constraint
  Alias<int> alias;         // error: constraint
  Small auto variable = 1;  // error: satisf
}
