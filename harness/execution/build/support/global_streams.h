/* Before the standard, iostream.h declared the streams outside any namespace. */
namespace std {}
using namespace std;
