/* A whole Qt plugin, once moc has been over it. */
#ifndef BENCH_QT_TINY_HPP
#define BENCH_QT_TINY_HPP

#include <QtPlugin>

#include "qt_callee.hpp"

class plugin00000 : public QObject, public QtTiny
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "org.example.tiny/1")
    Q_INTERFACES(QtTiny)

  public:
    const char *answer() const override { return TINY_ANSWER; }
};

#endif
