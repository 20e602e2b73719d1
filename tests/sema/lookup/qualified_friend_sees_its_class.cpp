// The parameters of a friend with a qualified name may use the names of the class that befriends it.
template <class T> class Box;
namespace detail {
template <class T> T open(Box<T> &&box) { return box.held; }
}

template <class T> class Box {
  T held = 0;
  friend T detail::open<T>(Box<T> &&);
};

int main() { return detail::open(Box<int>()); }
