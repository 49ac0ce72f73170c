BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE boards (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	match_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	thread TEXT, 
	message TEXT, 
	cause TEXT, 
	seat INTEGER, 
	window JSON NOT NULL, 
	menu TEXT, 
	notice TEXT, 
	state TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	shown INTEGER NOT NULL, 
	CONSTRAINT fk_boards_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_boards_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "boards" VALUES(1,1,1,NULL,'2',NULL,NULL,'{}',NULL,NULL,'active',3,3);
INSERT INTO "boards" VALUES(2,2,2,NULL,'2',NULL,0,'{}',NULL,NULL,'active',4,4);
INSERT INTO "boards" VALUES(3,3,2,NULL,'4',NULL,0,'{"grid": [3, 3, 0]}',NULL,NULL,'active',4,4);
INSERT INTO "boards" VALUES(4,5,2,NULL,'6',NULL,1,'{}',NULL,NULL,'active',4,4);
INSERT INTO "boards" VALUES(5,6,2,NULL,'8',NULL,0,'{}',NULL,NULL,'active',7,7);
INSERT INTO "boards" VALUES(6,7,3,NULL,'2',NULL,0,'{}',NULL,NULL,'active',1,1);
INSERT INTO "boards" VALUES(7,8,1,NULL,'4',NULL,NULL,'{}',NULL,NULL,'active',12,12);
INSERT INTO "boards" VALUES(8,9,1,NULL,'7',NULL,NULL,'{}',NULL,NULL,'active',6,6);
INSERT INTO "boards" VALUES(9,10,1,NULL,'10',NULL,NULL,'{"grid": [3, 3, 0]}',NULL,NULL,'active',6,6);
INSERT INTO "boards" VALUES(10,11,1,NULL,'13',NULL,NULL,'{}',NULL,NULL,'active',7,7);
INSERT INTO "boards" VALUES(11,12,1,NULL,'14',NULL,NULL,'{}',NULL,NULL,'active',5,5);
INSERT INTO "boards" VALUES(12,13,1,NULL,'17',NULL,NULL,'{}',NULL,NULL,'active',7,7);
INSERT INTO "boards" VALUES(13,14,1,NULL,'18',NULL,NULL,'{}',NULL,NULL,'active',5,5);
INSERT INTO "boards" VALUES(14,15,1,NULL,'21',NULL,NULL,'{}',NULL,NULL,'active',7,7);
INSERT INTO "boards" VALUES(15,16,1,NULL,'22',NULL,NULL,'{}',NULL,NULL,'active',11,11);
INSERT INTO "boards" VALUES(16,17,1,NULL,'25',NULL,NULL,'{}',NULL,NULL,'active',6,6);
INSERT INTO "boards" VALUES(17,18,1,NULL,'26',NULL,NULL,'{}',NULL,NULL,'active',2,2);
INSERT INTO "boards" VALUES(18,19,1,NULL,'29',NULL,NULL,'{}',NULL,NULL,'active',2,2);
CREATE TABLE budgets (
	platform TEXT NOT NULL, 
	address TEXT NOT NULL, 
	free_at DOUBLE NOT NULL, 
	CONSTRAINT pk_budgets PRIMARY KEY (platform, address)
);
CREATE TABLE chats (
	id INTEGER NOT NULL, 
	platform TEXT NOT NULL, 
	address TEXT NOT NULL, 
	private BOOLEAN NOT NULL, 
	language TEXT NOT NULL, 
	style TEXT DEFAULT 'emoji' NOT NULL, 
	CONSTRAINT pk_chats PRIMARY KEY (id), 
	CONSTRAINT uq_chats_platform_address UNIQUE (platform, address)
);
INSERT INTO "chats" VALUES(1,'telegram','-5000000005',0,'en','emoji');
INSERT INTO "chats" VALUES(2,'telegram','5000000002',1,'en','emoji');
INSERT INTO "chats" VALUES(3,'telegram','5000000003',1,'en','emoji');
CREATE TABLE events (
	match_id INTEGER NOT NULL, 
	sequence INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	seat INTEGER, 
	detail TEXT, 
	position TEXT, 
	parent INTEGER, 
	origin TEXT, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (match_id, sequence), 
	CONSTRAINT fk_events_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT uq_events_origin UNIQUE (origin)
);
INSERT INTO "events" VALUES(1,0,'create',NULL,NULL,'{"size":3,"colours":[0,0,1,0,1,1,0,1,0],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:-5000000005:1',1800000000.0);
INSERT INTO "events" VALUES(1,1,'begin',NULL,NULL,NULL,NULL,NULL,1800000000.0);
INSERT INTO "events" VALUES(1,2,'move',0,'b3','{"size":3,"colours":[0,0,0,0,0,0,0,2,0],"white_only":false,"taps":1,"last":[2,1],"rainbow":false}',0,'telegram:5000000006',1.80000000314999985696e+09);
INSERT INTO "events" VALUES(1,3,'move',0,'b3','{"size":3,"colours":[0,0,0,0,0,0,0,0,0],"white_only":false,"taps":2,"last":[2,1],"rainbow":false}',2,'telegram:5000000007',1.80000000619999980929e+09);
INSERT INTO "events" VALUES(2,0,'create',NULL,NULL,'{"size":4,"colours":[1,0,0,1,2,0,0,1,2,1,1,2,0,2,0,0],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000002:1',1.80000000914999985692e+09);
INSERT INTO "events" VALUES(2,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000000914999985692e+09);
INSERT INTO "events" VALUES(2,2,'end',0,NULL,NULL,NULL,'telegram:5000000010',1.80000001124999976162e+09);
INSERT INTO "events" VALUES(3,0,'create',NULL,NULL,'{"stones":[]}',NULL,'telegram:5000000002:3',1.80000001214999985699e+09);
INSERT INTO "events" VALUES(3,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000001214999985699e+09);
INSERT INTO "events" VALUES(3,2,'end',0,NULL,NULL,NULL,'telegram:5000000013',1.80000001524999976151e+09);
INSERT INTO "events" VALUES(4,0,'create',NULL,NULL,'{"discs":[34628173824,68853694464],"turn":0,"last":null,"passed":null}',NULL,'telegram:5000000002:5',1.80000001614999985688e+09);
INSERT INTO "events" VALUES(4,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000001614999985688e+09);
INSERT INTO "events" VALUES(4,2,'end',0,NULL,NULL,NULL,'telegram:5000000014',1.80000001724999976158e+09);
INSERT INTO "events" VALUES(5,0,'create',NULL,NULL,'{"discs":[34628173824,68853694464],"turn":0,"last":null,"passed":null}',NULL,NULL,1.80000001724999976158e+09);
INSERT INTO "events" VALUES(5,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000001724999976158e+09);
INSERT INTO "events" VALUES(5,2,'move',0,'f5','{"discs":[240786604032,134217728],"turn":1,"last":[4,5],"passed":null}',0,NULL,1.80000001724999976158e+09);
INSERT INTO "events" VALUES(6,0,'create',NULL,NULL,'{"size":3,"colours":[2,0,1,1,1,1,0,0,0],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000002:7',1.80000001814999985695e+09);
INSERT INTO "events" VALUES(6,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000001814999985695e+09);
INSERT INTO "events" VALUES(6,2,'move',0,'a1','{"size":3,"colours":[0,0,1,1,1,1,0,0,0],"white_only":false,"taps":1,"last":[0,0],"rainbow":false}',0,'telegram:5000000015',1.80000001924999976157e+09);
INSERT INTO "events" VALUES(6,3,'undo',0,NULL,NULL,0,'telegram:5000000017',1.80000002124999976165e+09);
INSERT INTO "events" VALUES(6,4,'move',0,'c3','{"size":3,"colours":[2,2,1,1,1,1,2,2,1],"white_only":false,"taps":1,"last":[2,2],"rainbow":false}',0,'telegram:5000000018',1.80000002224999976156e+09);
INSERT INTO "events" VALUES(6,5,'move',0,'b3','{"size":3,"colours":[1,1,1,1,1,1,1,0,1],"white_only":false,"taps":2,"last":[2,1],"rainbow":false}',4,'telegram:5000000019',1.80000002324999976155e+09);
INSERT INTO "events" VALUES(6,6,'move',0,'b3','{"size":3,"colours":[1,1,1,1,1,1,1,1,1],"white_only":false,"taps":3,"last":[2,1],"rainbow":false}',5,'telegram:5000000020',1.80000002424999976154e+09);
INSERT INTO "events" VALUES(7,0,'create',NULL,NULL,'{"size":3,"colours":[2,1,0,1,1,0,2,2,0],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000003:1',1.800000025149999857e+09);
INSERT INTO "events" VALUES(7,1,'begin',NULL,NULL,NULL,NULL,NULL,1.800000025149999857e+09);
INSERT INTO "events" VALUES(8,0,'create',NULL,NULL,'{"discs":[34628173824,68853694464],"turn":0,"last":null,"passed":null}',NULL,'telegram:-5000000005:3',1.800000025149999857e+09);
INSERT INTO "events" VALUES(8,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000021',1.80000002524999976154e+09);
INSERT INTO "events" VALUES(8,2,'move',0,'e6','{"discs":[17695533694976,134217728],"turn":1,"last":[5,4],"passed":null}',0,'telegram:5000000022',1.80000003134999966621e+09);
INSERT INTO "events" VALUES(8,3,'move',1,'f4','{"discs":[17695265259520,939524096],"turn":0,"last":[3,5],"passed":null}',2,'telegram:5000000023',1.80000003439999961855e+09);
INSERT INTO "events" VALUES(8,4,'move',0,'e3','{"discs":[17695534743552,671088640],"turn":1,"last":[2,4],"passed":null}',3,'telegram:5000000024',1.8000000374499995708e+09);
INSERT INTO "events" VALUES(8,5,'move',1,'f6','{"discs":[17626815266816,35253762654208],"turn":0,"last":[5,5],"passed":null}',4,'telegram:5000000025',1.80000004049999952314e+09);
INSERT INTO "events" VALUES(8,6,'move',0,'g5','{"discs":[17902230044672,35253225783296],"turn":1,"last":[4,6],"passed":null}',5,'telegram:5000000026',1.80000004354999947556e+09);
INSERT INTO "events" VALUES(8,7,'move',1,'d6','{"discs":[275684261888,61675864588288],"turn":0,"last":[5,3],"passed":null}',6,'telegram:5000000027',1.80000004659999942781e+09);
INSERT INTO "events" VALUES(8,8,'move',0,'e7','{"discs":[4556720589242368,8830586978304],"turn":1,"last":[6,4],"passed":null}',7,'telegram:5000000028',1.80000004964999938015e+09);
INSERT INTO "events" VALUES(8,9,'move',1,'f5','{"discs":[4556651869765632,9036745408512],"turn":0,"last":[4,5],"passed":null}',8,'telegram:5000000029',1.8000000526999993324e+09);
INSERT INTO "events" VALUES(8,10,'move',0,'c5','{"discs":[4565705795043328,0],"turn":null,"last":[4,2],"passed":null}',9,'telegram:5000000030',1.80000005574999928474e+09);
INSERT INTO "events" VALUES(9,0,'create',NULL,NULL,'{"discs":[34628173824,68853694464],"turn":0,"last":null,"passed":null}',NULL,'telegram:-5000000005:6',1.80000005869999933245e+09);
INSERT INTO "events" VALUES(9,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000031',1.80000006184999918933e+09);
INSERT INTO "events" VALUES(9,2,'end',0,NULL,NULL,NULL,'telegram:5000000034',1.80000007404999899868e+09);
INSERT INTO "events" VALUES(10,0,'create',NULL,NULL,'{"stones":[]}',NULL,'telegram:-5000000005:9',1.80000007699999904631e+09);
INSERT INTO "events" VALUES(10,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000035',1.80000008014999890327e+09);
INSERT INTO "events" VALUES(10,2,'offer',0,'draw',NULL,NULL,'telegram:5000000037',1.80000008929999876028e+09);
INSERT INTO "events" VALUES(10,3,'end',1,NULL,NULL,NULL,'telegram:5000000038',1.80000009234999871253e+09);
INSERT INTO "events" VALUES(11,0,'create',NULL,NULL,'{"size":3,"colours":[1,1,2,2,0,2,0,1,2],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:-5000000005:12',1.80000009529999876025e+09);
INSERT INTO "events" VALUES(12,0,'create',NULL,NULL,'{"size":3,"colours":[1,1,2,2,0,2,0,1,2],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000039',1.80000009844999861712e+09);
INSERT INTO "events" VALUES(11,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000009844999861712e+09);
INSERT INTO "events" VALUES(12,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000009844999861712e+09);
INSERT INTO "events" VALUES(11,2,'move',0,'c3','{"size":3,"colours":[1,1,1,1,0,1,0,1,0],"white_only":false,"taps":1,"last":[2,2],"rainbow":false}',0,'telegram:5000000040',1.80000010759999847405e+09);
INSERT INTO "events" VALUES(11,3,'move',0,'b3','{"size":3,"colours":[0,0,0,0,0,0,0,2,0],"white_only":false,"taps":2,"last":[2,1],"rainbow":false}',2,'telegram:5000000041',1.80000011064999842647e+09);
INSERT INTO "events" VALUES(11,4,'move',0,'b3','{"size":3,"colours":[0,0,0,0,0,0,0,0,0],"white_only":false,"taps":3,"last":[2,1],"rainbow":false}',3,'telegram:5000000042',1.80000011369999837872e+09);
INSERT INTO "events" VALUES(12,2,'wait',NULL,NULL,NULL,NULL,NULL,1.80000011369999837872e+09);
INSERT INTO "events" VALUES(12,3,'end',0,NULL,NULL,NULL,'telegram:5000000045',1.80000012589999818807e+09);
INSERT INTO "events" VALUES(11,5,'wait',NULL,NULL,NULL,NULL,NULL,1.80000012589999818807e+09);
INSERT INTO "events" VALUES(13,0,'create',NULL,NULL,'{"size":3,"colours":[0,1,0,2,2,1,2,0,2],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:-5000000005:16',1.80000013189999818804e+09);
INSERT INTO "events" VALUES(14,0,'create',NULL,NULL,'{"size":3,"colours":[0,1,0,2,2,1,2,0,2],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000046',1.800000135049998045e+09);
INSERT INTO "events" VALUES(13,1,'begin',NULL,NULL,NULL,NULL,NULL,1.800000135049998045e+09);
INSERT INTO "events" VALUES(14,1,'begin',NULL,NULL,NULL,NULL,NULL,1.800000135049998045e+09);
INSERT INTO "events" VALUES(13,2,'move',0,'c3','{"size":3,"colours":[0,1,0,1,1,1,1,0,0],"white_only":false,"taps":1,"last":[2,2],"rainbow":false}',0,'telegram:5000000047',1.80000014419999790184e+09);
INSERT INTO "events" VALUES(13,3,'move',0,'a3','{"size":3,"colours":[0,0,0,0,0,0,2,0,0],"white_only":false,"taps":2,"last":[2,0],"rainbow":false}',2,'telegram:5000000048',1.80000014724999785418e+09);
INSERT INTO "events" VALUES(13,4,'move',0,'a3','{"size":3,"colours":[0,0,0,0,0,0,0,0,0],"white_only":false,"taps":3,"last":[2,0],"rainbow":false}',3,'telegram:5000000049',1.8000001502999978066e+09);
INSERT INTO "events" VALUES(14,2,'wait',NULL,NULL,NULL,NULL,NULL,1.8000001502999978066e+09);
INSERT INTO "events" VALUES(14,3,'move',0,'c3','{"size":3,"colours":[0,1,0,1,1,1,1,0,0],"white_only":false,"taps":1,"last":[2,2],"rainbow":false}',0,'telegram:5000000050',1.80000015639999771119e+09);
INSERT INTO "events" VALUES(14,4,'move',0,'a3','{"size":3,"colours":[0,0,0,0,0,0,2,0,0],"white_only":false,"taps":2,"last":[2,0],"rainbow":false}',3,'telegram:5000000051',1.80000015944999766344e+09);
INSERT INTO "events" VALUES(14,5,'move',0,'a3','{"size":3,"colours":[0,0,0,0,0,0,0,0,0],"white_only":false,"taps":3,"last":[2,0],"rainbow":false}',4,'telegram:5000000052',1.80000016249999761578e+09);
INSERT INTO "events" VALUES(13,5,'wait',NULL,NULL,NULL,NULL,NULL,1.80000016249999761578e+09);
INSERT INTO "events" VALUES(15,0,'create',NULL,NULL,'{"size":3,"colours":[1,1,1,2,2,1,1,0,2],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:-5000000005:20',1.80000016849999761574e+09);
INSERT INTO "events" VALUES(16,0,'create',NULL,NULL,'{"size":3,"colours":[1,1,1,2,2,1,1,0,2],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000053',1.80000017164999747279e+09);
INSERT INTO "events" VALUES(15,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000017164999747279e+09);
INSERT INTO "events" VALUES(16,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000017164999747279e+09);
INSERT INTO "events" VALUES(15,2,'move',0,'a3','{"size":3,"colours":[0,0,0,2,2,0,2,0,2],"white_only":false,"taps":1,"last":[2,0],"rainbow":false}',0,'telegram:5000000054',1.80000018079999732972e+09);
INSERT INTO "events" VALUES(15,3,'move',0,'b3','{"size":3,"colours":[2,2,2,2,2,2,2,1,2],"white_only":false,"taps":2,"last":[2,1],"rainbow":false}',2,'telegram:5000000055',1.80000018384999728197e+09);
INSERT INTO "events" VALUES(15,4,'move',0,'b3','{"size":3,"colours":[2,2,2,2,2,2,2,2,2],"white_only":false,"taps":3,"last":[2,1],"rainbow":false}',3,'telegram:5000000056',1.80000018689999723431e+09);
INSERT INTO "events" VALUES(16,2,'wait',NULL,NULL,NULL,NULL,NULL,1.80000018689999723431e+09);
INSERT INTO "events" VALUES(16,3,'move',0,'a1','{"size":3,"colours":[2,0,0,2,2,0,0,0,2],"white_only":false,"taps":1,"last":[0,0],"rainbow":false}',0,'telegram:5000000057',1.80000019299999713898e+09);
INSERT INTO "events" VALUES(16,4,'move',0,'a1','{"size":3,"colours":[0,0,0,1,1,0,0,0,1],"white_only":false,"taps":2,"last":[0,0],"rainbow":false}',3,'telegram:5000000058',1.80000019604999709132e+09);
INSERT INTO "events" VALUES(16,5,'move',0,'a1','{"size":3,"colours":[1,2,2,1,1,2,2,2,1],"white_only":false,"taps":3,"last":[0,0],"rainbow":false}',4,'telegram:5000000059',1.80000019909999704357e+09);
INSERT INTO "events" VALUES(16,6,'move',0,'a1','{"size":3,"colours":[2,2,2,0,0,2,2,2,0],"white_only":false,"taps":4,"last":[0,0],"rainbow":false}',5,'telegram:5000000060',1.80000020519999694833e+09);
INSERT INTO "events" VALUES(16,7,'move',0,'a1','{"size":3,"colours":[0,1,1,0,0,1,1,1,0],"white_only":false,"taps":5,"last":[0,0],"rainbow":false}',6,'telegram:5000000061',1.80000020824999690059e+09);
INSERT INTO "events" VALUES(16,8,'move',0,'a1','{"size":3,"colours":[1,1,1,2,2,1,1,1,2],"white_only":false,"taps":6,"last":[0,0],"rainbow":false}',7,'telegram:5000000062',1.80000021129999685292e+09);
INSERT INTO "events" VALUES(16,9,'move',0,'a1','{"size":3,"colours":[2,0,0,2,2,0,0,0,2],"white_only":false,"taps":7,"last":[0,0],"rainbow":false}',8,'telegram:5000000063',1.80000021434999680517e+09);
INSERT INTO "events" VALUES(16,10,'move',0,'a1','{"size":3,"colours":[0,0,0,1,1,0,0,0,1],"white_only":false,"taps":8,"last":[0,0],"rainbow":false}',9,'telegram:5000000064',1.80000021739999675751e+09);
INSERT INTO "events" VALUES(16,11,'move',0,'a1','{"size":3,"colours":[1,2,2,1,1,2,2,2,1],"white_only":false,"taps":9,"last":[0,0],"rainbow":false}',10,'telegram:5000000065',1.80000022044999670985e+09);
INSERT INTO "events" VALUES(17,0,'create',NULL,NULL,'{"size":3,"colours":[1,2,2,0,1,2,0,1,0],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:-5000000005:24',1.80000022339999675748e+09);
INSERT INTO "events" VALUES(18,0,'create',NULL,NULL,'{"size":3,"colours":[1,2,2,0,1,2,0,1,0],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000066',1.80000022654999661444e+09);
INSERT INTO "events" VALUES(17,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000022654999661444e+09);
INSERT INTO "events" VALUES(18,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000022654999661444e+09);
INSERT INTO "events" VALUES(17,2,'move',0,'c2','{"size":3,"colours":[1,1,1,0,1,0,0,1,0],"white_only":false,"taps":1,"last":[1,2],"rainbow":false}',0,'telegram:5000000067',1.80000023569999647145e+09);
INSERT INTO "events" VALUES(17,3,'move',0,'b3','{"size":3,"colours":[0,0,0,0,0,0,0,2,0],"white_only":false,"taps":2,"last":[2,1],"rainbow":false}',2,'telegram:5000000068',1.8000002387499964237e+09);
INSERT INTO "events" VALUES(17,4,'move',0,'b3','{"size":3,"colours":[0,0,0,0,0,0,0,0,0],"white_only":false,"taps":3,"last":[2,1],"rainbow":false}',3,'telegram:5000000069',1.80000024179999637604e+09);
INSERT INTO "events" VALUES(18,2,'wait',NULL,NULL,NULL,NULL,NULL,1.80000024179999637604e+09);
INSERT INTO "events" VALUES(19,0,'create',NULL,NULL,'{"stones":[]}',NULL,'telegram:-5000000005:28',1.800000247799996376e+09);
INSERT INTO "events" VALUES(19,1,'end',NULL,NULL,NULL,NULL,'telegram:5000000070',1.80000025094999623305e+09);
CREATE TABLE heartbeat (
	id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_heartbeat PRIMARY KEY (id)
);
INSERT INTO "heartbeat" VALUES(1,1.80000025389999628068e+09);
CREATE TABLE matches (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	game TEXT NOT NULL, 
	chat_id INTEGER, 
	status TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	invitee_id INTEGER, 
	host_id INTEGER, 
	wake_at DOUBLE, 
	computer_due BOOLEAN NOT NULL, 
	par_due BOOLEAN NOT NULL, 
	details TEXT NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	CONSTRAINT fk_matches_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_matches_host_id FOREIGN KEY(host_id) REFERENCES players (id), 
	CONSTRAINT fk_matches_invitee_id FOREIGN KEY(invitee_id) REFERENCES players (id)
);
INSERT INTO "matches" VALUES(1,'bandera',1,'finished',3,NULL,NULL,NULL,0,0,'{"options":{"size":3},"head":[3,[2]],"par":["c1","c1"],"result":{"ending":"played","winner":0,"player_record":true,"chat_record":true}}',1.80000000619999980929e+09);
INSERT INTO "matches" VALUES(2,'bandera',2,'finished',2,NULL,NULL,NULL,0,0,'{"options":{"size":4},"head":[0,[0]],"par":["a3","c3","c3","a1","a1"],"result":{"ending":"resigned"}}',1.80000001124999976162e+09);
INSERT INTO "matches" VALUES(3,'gomoku',2,'finished',2,NULL,NULL,NULL,0,0,'{"options":{"size":15},"head":[0,[0,0]],"result":{"ending":"resigned","winner":1}}',1.80000001524999976151e+09);
INSERT INTO "matches" VALUES(4,'reversi',2,'finished',2,NULL,NULL,NULL,0,0,'{"options":{"size":8},"head":[0,[0,0]],"result":{"ending":"abandoned"}}',1.80000001724999976158e+09);
INSERT INTO "matches" VALUES(5,'reversi',2,'live',2,NULL,NULL,NULL,0,0,'{"options":{"size":8},"head":[2,[1,0]],"due":[1]}',1.80000001724999976158e+09);
INSERT INTO "matches" VALUES(6,'bandera',2,'finished',6,NULL,NULL,NULL,0,0,'{"options":{"size":3},"head":[6,[3]],"par":["a1","c1","c1"],"assisted":true,"result":{"ending":"played","winner":0}}',1.80000002424999976154e+09);
INSERT INTO "matches" VALUES(7,'bandera',3,'live',1,NULL,NULL,NULL,0,0,'{"options":{"size":3},"head":[0,[0]],"due":[0],"par":["a1","b1","b1"],"advice":["a1","b1","b1"]}',1.800000025149999857e+09);
INSERT INTO "matches" VALUES(8,'reversi',1,'finished',10,NULL,NULL,NULL,0,0,'{"options":{"size":8},"head":[10,[5,4]],"challenger":0,"result":{"ending":"played","winner":0}}',1.80000005574999928474e+09);
INSERT INTO "matches" VALUES(9,'reversi',1,'finished',2,NULL,NULL,NULL,0,0,'{"options":{"size":8},"head":[0,[0,0]],"challenger":0,"result":{"ending":"resigned","winner":1}}',1.80000007404999899868e+09);
INSERT INTO "matches" VALUES(10,'gomoku',1,'finished',3,NULL,NULL,NULL,0,0,'{"options":{"size":15},"head":[0,[0,0]],"challenger":0,"result":{"ending":"agreed"}}',1.80000009234999871253e+09);
INSERT INTO "matches" VALUES(11,'bandera',1,'finished',5,NULL,NULL,NULL,0,1,'{"options":{"size":3,"words":["duel"]},"head":[4,[3]],"challenger":0,"par":null,"result":{"ending":"played","winner":0},"twin_id":12}',1.80000012589999818807e+09);
INSERT INTO "matches" VALUES(12,'bandera',1,'finished',3,NULL,NULL,NULL,0,1,'{"options":{"size":3,"words":["duel"]},"head":[0,[0]],"par":null,"result":{"ending":"resigned","second":true},"twin_id":11}',1.80000012589999818807e+09);
INSERT INTO "matches" VALUES(13,'bandera',1,'finished',5,NULL,NULL,NULL,0,1,'{"options":{"size":3,"words":["duel"]},"head":[4,[3]],"challenger":0,"par":null,"result":{"ending":"played","winner":0},"twin_id":14}',1.80000016249999761578e+09);
INSERT INTO "matches" VALUES(14,'bandera',1,'finished',5,NULL,NULL,NULL,0,1,'{"options":{"size":3,"words":["duel"]},"head":[5,[3]],"par":null,"result":{"ending":"played","winner":0,"player_record":true,"second":true},"twin_id":13}',1.80000016249999761578e+09);
INSERT INTO "matches" VALUES(15,'bandera',1,'finished',4,NULL,NULL,NULL,0,1,'{"options":{"size":3,"words":["duel"]},"head":[4,[3]],"challenger":0,"par":null,"result":{"ending":"played","winner":0},"twin_id":16}',1.80000018689999723431e+09);
INSERT INTO "matches" VALUES(16,'bandera',1,'live',11,NULL,NULL,NULL,0,1,'{"options":{"size":3,"words":["duel"]},"head":[11,[9]],"due":[0],"par":null,"twin_id":15}',1.80000022044999670985e+09);
INSERT INTO "matches" VALUES(17,'bandera',1,'finished',4,NULL,NULL,NULL,0,1,'{"options":{"size":3,"words":["duel"]},"head":[4,[3]],"challenger":0,"par":null,"result":{"ending":"played","winner":0},"twin_id":18}',1.80000024179999637604e+09);
INSERT INTO "matches" VALUES(18,'bandera',1,'live',2,NULL,NULL,1.8000004217999963761e+09,0,1,'{"options":{"size":3,"words":["duel"]},"head":[0,[0]],"due":[0],"wait":"silent","par":null,"twin_id":17}',1.80000024179999637604e+09);
INSERT INTO "matches" VALUES(19,'gomoku',1,'closed',1,NULL,NULL,NULL,0,0,'{"options":{"size":15},"head":[0,[0,0]],"challenger":0,"invited_username":"elk","result":{"ending":"declined"}}',1.80000025094999623305e+09);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	platform TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	username TEXT, 
	client_language TEXT NOT NULL, 
	chosen_language TEXT, 
	sizes JSON NOT NULL, 
	CONSTRAINT pk_players PRIMARY KEY (id), 
	CONSTRAINT uq_players_platform_user_id UNIQUE (platform, user_id)
);
INSERT INTO "players" VALUES(1,'telegram','5000000002','Fox','fox','en',NULL,'{}');
INSERT INTO "players" VALUES(2,'telegram','5000000003','Owl','owl','en',NULL,'{}');
INSERT INTO "players" VALUES(3,'telegram','5000000004','Elk','elk','en',NULL,'{}');
CREATE TABLE records (
	chat_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	variant TEXT NOT NULL, 
	score INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_records PRIMARY KEY (chat_id, player_id, game, size, variant), 
	CONSTRAINT fk_records_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_records_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "records" VALUES(1,1,'bandera',3,'',7,1.80000000619999980929e+09);
INSERT INTO "records" VALUES(1,2,'bandera',3,'',6,1.80000016249999761578e+09);
CREATE TABLE seats (
	match_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	player_id INTEGER, 
	level INTEGER, 
	touched_at DOUBLE NOT NULL, 
	CONSTRAINT pk_seats PRIMARY KEY (match_id, seat), 
	CONSTRAINT fk_seats_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_seats_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "seats" VALUES(1,0,1,NULL,1.80000000619999980929e+09);
INSERT INTO "seats" VALUES(2,0,1,NULL,1.80000001124999976162e+09);
INSERT INTO "seats" VALUES(3,0,1,NULL,1.80000001524999976151e+09);
INSERT INTO "seats" VALUES(3,1,NULL,1,1.80000001214999985699e+09);
INSERT INTO "seats" VALUES(4,0,1,NULL,1.80000001724999976158e+09);
INSERT INTO "seats" VALUES(4,1,NULL,1,1.80000001614999985688e+09);
INSERT INTO "seats" VALUES(5,0,NULL,1,1.80000001724999976158e+09);
INSERT INTO "seats" VALUES(5,1,1,NULL,1.80000001724999976158e+09);
INSERT INTO "seats" VALUES(6,0,1,NULL,1.80000002424999976154e+09);
INSERT INTO "seats" VALUES(7,0,2,NULL,1.800000025149999857e+09);
INSERT INTO "seats" VALUES(8,0,1,NULL,1.80000005574999928474e+09);
INSERT INTO "seats" VALUES(8,1,2,NULL,1.8000000526999993324e+09);
INSERT INTO "seats" VALUES(9,0,1,NULL,1.80000007404999899868e+09);
INSERT INTO "seats" VALUES(9,1,2,NULL,1.80000006184999918933e+09);
INSERT INTO "seats" VALUES(10,0,1,NULL,1.80000008929999876028e+09);
INSERT INTO "seats" VALUES(10,1,2,NULL,1.80000009234999871253e+09);
INSERT INTO "seats" VALUES(12,0,2,NULL,1.80000012589999818807e+09);
INSERT INTO "seats" VALUES(11,0,1,NULL,1.80000011369999837872e+09);
INSERT INTO "seats" VALUES(14,0,2,NULL,1.80000016249999761578e+09);
INSERT INTO "seats" VALUES(13,0,1,NULL,1.8000001502999978066e+09);
INSERT INTO "seats" VALUES(16,0,2,NULL,1.80000022044999670985e+09);
INSERT INTO "seats" VALUES(15,0,1,NULL,1.80000018689999723431e+09);
INSERT INTO "seats" VALUES(18,0,2,NULL,1.80000022654999661444e+09);
INSERT INTO "seats" VALUES(17,0,1,NULL,1.80000024179999637604e+09);
INSERT INTO "seats" VALUES(19,0,1,NULL,1.800000247799996376e+09);
INSERT INTO "seats" VALUES(19,1,NULL,NULL,1.800000247799996376e+09);
CREATE INDEX ix_matches_chat_id ON matches (chat_id);
CREATE INDEX ix_matches_hosted ON matches (host_id) WHERE host_id IS NOT NULL;
CREATE INDEX ix_matches_thinking ON matches (id) WHERE computer_due;
CREATE INDEX ix_matches_waiting ON matches (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX ix_matches_without_par ON matches (id) WHERE par_due;
CREATE INDEX ix_records_player_id ON records (player_id);
CREATE INDEX ix_boards_behind ON boards (id) WHERE revision > shown;
CREATE INDEX ix_boards_chat_id_message ON boards (chat_id, message);
CREATE INDEX ix_boards_match_id ON boards (match_id);
CREATE INDEX ix_seats_player_id ON seats (player_id);
CREATE INDEX ix_matches_unfinished ON matches (chat_id) WHERE status IN ('challenge', 'live');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',19);
INSERT INTO "sqlite_sequence" VALUES('boards',18);
COMMIT;
