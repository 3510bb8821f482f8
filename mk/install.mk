# Installing, a Debian package, and a source archive.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
VERSION := $(shell sed -n 's/^.define OBC_VERSION "\(.*\)"/\1/p' include/obc/base.h)

# The folders are passed through the environment, so that the shell interprets no character of them.
install uninstall: export DESTDIR := $(DESTDIR)
install uninstall: export PREFIX := $(PREFIX)
install uninstall: export BINDIR := $(BINDIR)
install uninstall: export LIBDIR := $(LIBDIR)
install uninstall: export INCLUDEDIR := $(INCLUDEDIR)
install uninstall: export DATADIR := $(DATADIR)
install uninstall: export MANDIR := $(MANDIR)
install: export GL_REQUIRES = $(COMMON_MODULES) $(GL_MODULES)

.PHONY: install uninstall deb dist
install: all
	@sh mk/install.sh install $(BIN) $(VERSION) $(if $(SMALL),-DOBC_SMALL)

uninstall:
	@sh mk/install.sh uninstall $(BIN) $(VERSION)

deb:
	@$(PACKAGES) install $(BUILD_PACKAGES) $(GL_PACKAGES) dpkg-dev:dpkg-shlibdeps!
	@rm -rf build/deb
	+@$(AGAIN) install DESTDIR=build/deb/debian/obc PREFIX=/usr
	@sh mk/deb.sh build/deb $(VERSION)

dist:
	@mkdir -p build
	@tar -czf build/obc-$(VERSION).tar.gz --sort=name --owner=0 --group=0 --numeric-owner \
		--exclude=node_modules --transform='s|^|obc-$(VERSION)/|' \
		.ci .clang-format .clang-tidy .gitignore CMakeLists.txt Makefile README.md docs examples fw \
		include lib mk obc-board obc-diff obc-opencpn obc-render-cli obc-route obcm-build profiles schemas styles \
		test tools workflow
	@echo build/obc-$(VERSION).tar.gz
