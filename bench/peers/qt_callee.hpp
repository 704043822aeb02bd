#ifndef BENCH_QT_CALLEE_HPP
#define BENCH_QT_CALLEE_HPP

#include <QObject>

#include "../work.h"

struct QtTiny {
    virtual ~QtTiny() = default;
    virtual const char *answer() const = 0;
};
Q_DECLARE_INTERFACE(QtTiny, "org.example.tiny/1")

/* moc writes the code that calls these, and it goes into the callee's library. */
#define QT_METHOD(name, result, parameters, value) \
    Q_INVOKABLE result name parameters const { return value; }

class EXPORTED QtAdder : public QObject
{
    Q_OBJECT

  public:
    static QObject *make();
    SHAPES(QT_METHOD)
};

#endif
